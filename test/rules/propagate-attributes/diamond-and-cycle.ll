; RUN: golden-rule %s --propagate-attributes
; Each function gets one clone, however many ways lead to it. @top needs one only for what it calls.
target triple = "amdgcn-amd-amdhsa"

define internal void @bottom() #0 {
  call void @left()
  ret void
}

define internal void @left() #0 {
  call void @bottom()
  ret void
}

define internal void @right() #0 {
  call void @bottom()
  call void @right()
  ret void
}

define void @top() #1 {
  call void @left()
  call void @right()
  ret void
}

define amdgpu_kernel void @narrow() #0 {
  call void @left()
  call void @right()
  ret void
}

define amdgpu_kernel void @wide() #1 {
  call void @top()
  ret void
}

define amdgpu_kernel void @wide_too() #1 {
  call void @bottom()
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" }
attributes #1 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" }
