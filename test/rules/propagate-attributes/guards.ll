; RUN: golden-rule %s --propagate-attributes
; Each kernel runs one side of the test. The other side's callee is for another wave size on
; purpose, and draws neither a change nor a finding.
target triple = "amdgcn-amd-amdhsa"

define internal void @for_32() "target-cpu"="gfx1030" "target-features"="+wavefrontsize32" {
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  ret void
}

define internal void @for_64() "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  ret void
}

define internal void @choose() "target-cpu"="gfx1030" {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  %wide = icmp eq i32 %size, 64
  br i1 %wide, label %is_64, label %is_32
is_64:
  call void @for_64()
  ret void
is_32:
  call void @for_32()
  ret void
}

define amdgpu_kernel void @narrow() "target-cpu"="gfx1030" {
  call void @choose()
  ret void
}

define amdgpu_kernel void @wide() "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  call void @choose()
  ret void
}
