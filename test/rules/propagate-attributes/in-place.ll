; RUN: golden-rule %s --propagate-attributes
; What only kernels run is edited where it stands, and keeps its other features. A caller that
; nothing reaches does not count, and a wave size that was spelt out is overridden aloud.
target triple = "amdgcn-amd-amdhsa"

define internal void @bare() {
  ret void
}

define internal void @featured() "target-features"="+dpp,+wavefrontsize32,+dot1-insts" {
  call void @bare()
  ret void
}

define internal void @unused() {
  call void @featured()
  ret void
}

define amdgpu_kernel void @wide() #0 {
  call void @featured()
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" "amdgpu-flat-work-group-size"="1,256" }
