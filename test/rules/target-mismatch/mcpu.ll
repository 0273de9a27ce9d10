; RUN: golden-rule %s --target-mismatch --mcpu=gfx1100
; A callee that names no processor is built for --mcpu, whatever its caller names.
target triple = "amdgcn-amd-amdpal"

define internal void @bare() {
  ret void
}

define amdgpu_cs void @shader() "target-cpu"="gfx1030" {
  call void @bare()
  ret void
}
