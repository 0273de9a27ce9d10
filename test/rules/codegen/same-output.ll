; RUN: amdgpu-fixup --dpp-poison --mcpu=gfx90a %s -o %t.without.bc
; RUN: amdgpu-fixup --dpp-poison --codegen --mcpu=gfx90a %s -o %t.with.bc
; RUN: cmp %t.without.bc %t.with.bc
; Asking llc leaves no trace in the output.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  call void asm sideeffect "s_nop 1", ""()
  store i32 %x, ptr addrspace(1) %out
  ret void
}
