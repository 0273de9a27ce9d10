; RUN: golden-rule %s --propagate-attributes
; An address keeps naming the original, so a call through a pointer may meet another wave size.
target triple = "amdgcn-amd-amdhsa"

define internal void @visit(ptr %next) #0 {
  ret void
}

define amdgpu_kernel void @wide(ptr %target) #1 {
  call void @visit(ptr @visit)
  call void %target(ptr null)
  call void %target(i32 0)
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" }
attributes #1 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" }
