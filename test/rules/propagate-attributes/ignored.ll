; RUN: golden-rule %s --propagate-attributes
; A function that opts out stays, with what it calls. A kernel that opts out passes nothing on.
target triple = "amdgcn-amd-amdhsa"

define internal void @inner() #0 {
  ret void
}

define internal void @opted_out() #0 "amdgpu-fixup-ignore"="propagate-attributes" {
  call void @inner()
  ret void
}

define internal void @common() #0 {
  ret void
}

define amdgpu_kernel void @aloof() #1 "amdgpu-fixup-ignore"="propagate-attributes" {
  call void @common()
  ret void
}

define amdgpu_kernel void @wide() #1 {
  call void @opted_out()
  call void @common()
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" }
attributes #1 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" }
