; An alloca in LDS may be meant as shared or as private, so it is only reported.
; LLVM 22 also refuses the module, hence the two exit statuses.
; RUN: not amdgpu-fixup --check %s 2>&1 | FileCheck %s --implicit-check-not=fixable
; CHECK: error: in function 'f': an alloca in address space 3 {{.*}} [alloca-addrspace]
target triple = "amdgcn-amd-amdhsa"

define void @f() {
  %tile = alloca i32, addrspace(3)
  ret void
}
