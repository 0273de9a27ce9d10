; RUN: golden-rule %s --propagate-attributes
; Effective values count, not their spelling.
target triple = "amdgcn-amd-amdhsa"

define void @by_default() "target-cpu"="gfx1030" "amdgpu-flat-work-group-size"="1, 0x400" {
  ret void
}

define void @by_name() "target-cpu"="gfx1030" "target-features"="+wavefrontsize32" {
  ret void
}

define void @by_nickname() "target-cpu"="fiji" "target-features"="+wavefrontsize64" {
  ret void
}

define amdgpu_kernel void @named() "target-cpu"="gfx1030" "target-features"="+wavefrontsize32" {
  call void @by_default()
  ret void
}

define amdgpu_kernel void @unnamed() "target-cpu"="gfx1030" {
  call void @by_name()
  ret void
}

define amdgpu_kernel void @old() "target-cpu"="gfx803" {
  call void @by_nickname()
  ret void
}
