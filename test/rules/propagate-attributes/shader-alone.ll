; RUN: golden-rule %s --propagate-attributes
; A shader passes nothing on, even in a module that has a kernel.
target triple = "amdgcn-amd-amdpal"

define internal amdgpu_gfx void @tint() "target-cpu"="gfx1030" {
  ret void
}

define amdgpu_cs void @shader() #0 {
  call amdgpu_gfx void @tint()
  ret void
}

define amdgpu_kernel void @kernel() #0 {
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" "amdgpu-flat-work-group-size"="64,64" }
