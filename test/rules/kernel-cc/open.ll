; RUN: golden-rule %s --kernel-cc
; Other modules may hold the other side of each of these calls.
target triple = "amdgcn-amd-amdhsa"

@table = global ptr @pointed_to

define spir_func void @public() {
  ret void
}

define internal spir_func void @pointed_to() {
  ret void
}

define spir_kernel void @k(ptr %f) {
  call spir_func void @public()
  call spir_func void %f()
  call spir_func void @declared()
  call spir_func void @declared_plain()
  ret void
}

declare spir_func void @declared()
declare void @declared_plain()
