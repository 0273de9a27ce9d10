; RUN: golden-rule %s --kernel-cc --linked
; RUN: amdgpu-fixup --kernel-cc --linked %s | llc -mcpu=gfx90a -o /dev/null
; With the whole program at hand, every function and call changes together.
target triple = "amdgcn-amd-amdhsa"

@table = global ptr @pointed_to

define spir_func void @pointed_to() {
  musttail call spir_func void @declared_plain()
  ret void
}

define spir_kernel void @k(ptr %f) {
  call spir_func void %f()
  call spir_func void @declared()
  ret void
}

declare spir_func void @declared()
declare void @declared_plain()
