; RUN: golden-rule %s --kernel-cc
; RUN: llc -mcpu=gfx90a %s -o /dev/null
target triple = "amdgcn-amd-amdhsa"

@handle = addrspace(1) global ptr @spir

define spir_kernel void @spir() {
  call spir_func void asm sideeffect "s_nop 0", ""()
  ret void
}

define fastcc void @fast() {
  ret void
}

declare spir_func void @never_used()
