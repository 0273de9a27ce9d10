; RUN: golden-rule %s --propagate-attributes
; A body that depends on its wave size is left and reported. A 64-bit mask in a function that names
; no size is no such sign.
target triple = "amdgcn-amd-amdhsa"

define internal void @narrow_mask() "target-cpu"="gfx1030" {
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  ret void
}

define internal void @wide_mask() "target-cpu"="gfx1030" {
  %mask = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  ret void
}

define internal void @assembly() "target-cpu"="gfx1030" "target-features"="+wavefrontsize32" {
  call void asm sideeffect "s_mov_b32 exec_lo, -1", ""()
  ret void
}

define internal void @matrix() "target-cpu"="gfx1100" "target-features"="+wavefrontsize32" {
  %product = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v16f16(<16 x half> zeroinitializer, <16 x half> zeroinitializer, <8 x float> zeroinitializer)
  ret void
}

define amdgpu_kernel void @wide() "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  call void @narrow_mask()
  call void @wide_mask()
  call void @assembly()
  ret void
}

define amdgpu_kernel void @wide_rdna3() "target-cpu"="gfx1100" "target-features"="+wavefrontsize64" {
  call void @matrix()
  ret void
}
