; RUN: golden-rule %s --propagate-attributes --kernel-cc
; A clone would be internal, so kernel-cc would change it on a second run.
target triple = "amdgcn-amd-amdhsa"

define spir_func void @helper() "target-cpu"="gfx1030" {
  ret void
}

define amdgpu_kernel void @wide() "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  call spir_func void @helper()
  ret void
}
