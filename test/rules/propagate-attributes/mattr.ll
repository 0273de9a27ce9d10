; RUN: golden-rule %s --propagate-attributes --mcpu=gfx1030 --mattr=wavefrontsize64
; --mattr comes after a function's own features, and its plus may be left out. So @bare is wave64
; already, and @narrow asks for both sizes.
target triple = "amdgcn-amd-amdhsa"

define internal void @bare() {
  ret void
}

define internal void @narrow() "target-features"="+wavefrontsize32" {
  ret void
}

define amdgpu_kernel void @kernel() {
  call void @bare()
  call void @narrow()
  ret void
}
