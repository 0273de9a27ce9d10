; RUN: golden-rule %s --propagate-attributes
; A clone takes no name that is in use, and an unnamed or quoted function can have one.
target triple = "amdgcn-amd-amdhsa"

@taken.wave64 = addrspace(1) global i32 0

define void @taken() #0 {
  ret void
}

define void @0() #0 {
  ret void
}

define void @"two words"() #0 {
  ret void
}

define amdgpu_kernel void @wide() #1 {
  call void @taken()
  call void @0()
  call void @"two words"()
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" }
attributes #1 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" }
