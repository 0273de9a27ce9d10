; RUN: golden-rule %s --target-mismatch
; One finding for each function that differs from its caller and from the entry point. @inner agrees
; with its caller, and @back with the shader.
target triple = "amdgcn-amd-amdpal"

define internal void @back() "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  ret void
}

define internal void @inner() "target-cpu"="gfx1030" {
  call void @back()
  ret void
}

define internal void @narrow() "target-cpu"="gfx1030" {
  call void @inner()
  ret void
}

define internal void @for_mi200() "target-cpu"="gfx90a" {
  ret void
}

define amdgpu_cs void @shader() "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  call void @narrow()
  call void @narrow()
  call void @for_mi200()
  ret void
}
