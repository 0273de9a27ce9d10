; RUN: golden-rule %s --propagate-attributes
; A function that names no processor gets a copy for each. One that names another is left and
; reported. A host's processor is not passed on.
target triple = "amdgcn-amd-amdhsa"

define internal void @portable() {
  ret void
}

define internal void @for_mi200() "target-cpu"="gfx90a" {
  ret void
}

define internal void @plain() {
  ret void
}

define amdgpu_kernel void @rdna2() "target-cpu"="gfx1030" {
  call void @portable()
  call void @for_mi200()
  ret void
}

define amdgpu_kernel void @rdna3() "target-cpu"="gfx1100" {
  call void @portable()
  ret void
}

define amdgpu_kernel void @host() "target-cpu"="x86-64" {
  call void @plain()
  ret void
}
