; RUN: golden-rule %s --target-mismatch
; Sizes that llc cannot build, on an entry point or on what it calls.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @narrow_cdna() "target-cpu"="gfx90a" "target-features"="+wavefrontsize32" {
  ret void
}

define amdgpu_kernel void @neither() "target-cpu"="gfx90a" "target-features"="-wavefrontsize64" {
  ret void
}

define amdgpu_kernel void @both() #0 {
  ret void
}

define internal void @both_callee() #0 {
  ret void
}

define amdgpu_kernel void @sound() "target-cpu"="gfx1030" {
  call void @both_callee()
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize32,+wavefrontsize64" }
