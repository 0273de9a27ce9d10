; RUN: golden-rule %s --propagate-attributes
; Only a plus turns a size on, and the last mention decides. Before gfx10, llc cannot build a
; function that turns wave64 off.
target triple = "amdgcn-amd-amdhsa"

define internal void @not_narrow() "target-cpu"="gfx1030" "target-features"="-wavefrontsize32" {
  ret void
}

define internal void @taken_back() "target-cpu"="gfx1030" "target-features"="+wavefrontsize64,-wavefrontsize64" {
  ret void
}

define internal void @not_wide() "target-cpu"="gfx90a" "target-features"="-wavefrontsize64" {
  ret void
}

define amdgpu_kernel void @rdna() "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  call void @not_narrow()
  call void @taken_back()
  ret void
}

define amdgpu_kernel void @cdna() "target-cpu"="gfx90a" {
  call void @not_wide()
  ret void
}
