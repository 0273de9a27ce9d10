; RUN: golden-rule %s --propagate-attributes
; All that a shader reaches stays as it is, and the kernel gets clones.
target triple = "amdgcn-amd-amdpal"

define internal void @leaf() #0 {
  ret void
}

define internal void @branch() #0 {
  call void @leaf()
  ret void
}

define amdgpu_ps void @shader() #0 {
  call void @branch()
  ret void
}

define amdgpu_kernel void @kernel() #1 {
  call void @branch()
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" }
attributes #1 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" }
