; RUN: golden-rule %s --propagate-attributes
; Ranges cover all the kernels of a function and make no clone. A finding names the kernel whose
; size the function excludes.
target triple = "amdgcn-amd-amdhsa"

define internal void @bounded() "amdgpu-flat-work-group-size"="1,64" {
  ret void
}

define internal void @open_ended() {
  ret void
}

define internal void @unbounded() "amdgpu-waves-per-eu"="4,10" {
  ret void
}

define amdgpu_kernel void @small() "amdgpu-flat-work-group-size"="32,64" "amdgpu-waves-per-eu"="4,8" {
  call void @bounded()
  call void @open_ended()
  call void @unbounded()
  ret void
}

define amdgpu_kernel void @large() "amdgpu-flat-work-group-size"="128,256" "amdgpu-waves-per-eu"="2,6" {
  call void @bounded()
  ret void
}

define amdgpu_kernel void @at_least() "amdgpu-flat-work-group-size"="64,64" "amdgpu-waves-per-eu"="3" {
  call void @open_ended()
  ret void
}

define amdgpu_kernel void @any() {
  call void @unbounded()
  ret void
}
