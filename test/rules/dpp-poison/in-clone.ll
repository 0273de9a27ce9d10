; RUN: golden-rule %s --dpp-poison --propagate-attributes
; The origin and its clone both change, and draw one finding.
target triple = "amdgcn-amd-amdhsa"

define i32 @shift(i32 %x) convergent "target-cpu"="gfx1030" {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %x, i32 257, i32 15, i32 15, i1 false)
  ret i32 %moved
}

define amdgpu_kernel void @wide() convergent "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  %moved = call i32 @shift(i32 1)
  ret void
}
