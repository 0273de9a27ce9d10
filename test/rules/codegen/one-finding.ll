; RUN: not amdgpu-fixup --check --all --codegen --mcpu=gfx90a %s \
; RUN:     | FileCheck %s --implicit-check-not=error:
; RUN: not amdgpu-fixup --check --codegen --mcpu=gfx90a %s \
; RUN:     | FileCheck %s --check-prefix=ALONE --implicit-check-not=error:
; A fault that another rule has reported draws no second finding.
target triple = "amdgcn-amd-amdhsa"

; CHECK: error: LDS variable 'count' has an initializer{{.*}}[lds-initializer]
; ALONE: error: 'count' does not compile for gfx90a (llc: unsupported initializer for address space) [codegen]
@count = internal addrspace(3) global i32 1

define amdgpu_kernel void @k() {
  store volatile i32 2, ptr addrspace(3) @count
  ret void
}
