; RUN: golden-rule %s --target-mismatch --propagate-attributes
; What propagate-attributes mends or reports is not reported again.
target triple = "amdgcn-amd-amdhsa"

define internal void @mended() "target-cpu"="gfx1030" {
  ret void
}

define weak void @overridable() "target-cpu"="gfx1030" {
  ret void
}

define amdgpu_kernel void @wide() "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  call void @mended()
  call void @overridable()
  ret void
}
