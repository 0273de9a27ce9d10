; RUN: not amdgpu-fixup --check --codegen --mcpu=gfx90a %s | FileCheck %s --implicit-check-not=error:
; For these faults llc names no symbol, or not the one at fault.
target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global i32 poison
; CHECK: .ll:[[@LINE+1]]:1: error: 'view' does not compile for gfx90a (llc: {{.*}} static initializer: {{.*}} @tile to ptr))
@view = addrspace(1) global ptr addrspacecast (ptr addrspace(3) @tile to ptr)

define amdgpu_kernel void @sound() {
  %at = load volatile ptr, ptr addrspace(1) @view
  ret void
}

; CHECK: .ll:[[@LINE+1]]:27: error: in function 'misspelt': {{.*}} (llc: can't parse first integer attribute
define amdgpu_kernel void @misspelt() "amdgpu-flat-work-group-size"="many" {
  ret void
}

define amdgpu_kernel void @register(ptr addrspace(1) %out) {
; CHECK: .ll:[[@LINE+1]]:3: error: in function 'register': llvm.read_register.i32 does not compile {{.*}} "eax"
  %value = call i32 @llvm.read_register.i32(metadata !{!"eax"})
  store i32 %value, ptr addrspace(1) %out
  ret void
}
