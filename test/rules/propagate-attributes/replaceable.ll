; RUN: golden-rule %s --propagate-attributes
; Calls that the linker may redirect stay. @overridable is at fault, with what it calls; @fitting is
; not, but its callee is.
target triple = "amdgcn-amd-amdhsa"

@hook = weak alias void (), ptr @default_hook

define internal void @default_hook() #0 {
  ret void
}

define internal void @below_overridable() #0 {
  ret void
}

define weak void @overridable() #0 {
  call void @below_overridable()
  ret void
}

define internal void @below_fitting() #1 "amdgpu-flat-work-group-size"="1,64" {
  ret void
}

define linkonce void @fitting() #1 {
  call void @below_fitting()
  ret void
}

define amdgpu_kernel void @small() #1 "amdgpu-flat-work-group-size"="1,64" {
  call void @fitting()
  ret void
}

define amdgpu_kernel void @large() #1 {
  call void @hook()
  call void @overridable()
  call void @fitting()
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" }
attributes #1 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" }
