; RUN: golden-rule %s --propagate-attributes
; A musttail call stays one, between the clones.
target triple = "amdgcn-amd-amdhsa"

define i32 @last(i32 %x) #0 {
  ret i32 %x
}

define i32 @first(i32 %x) #0 {
  %result = musttail call i32 @last(i32 %x)
  ret i32 %result
}

define amdgpu_kernel void @wide() #1 {
  %result = call i32 @first(i32 1)
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" }
attributes #1 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" }
