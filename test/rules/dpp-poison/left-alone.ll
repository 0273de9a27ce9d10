; RUN: golden-rule %s --dpp-poison
; Only a wholly undef old value goes, and only where poison is harmless or can be frozen.
target triple = "amdgcn-amd-amdhsa"

define void @other_operands(i32 %x, <2 x i16> %pair) convergent {
  %real = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 257, i32 15, i32 15, i1 true)
  %source = call i32 @llvm.amdgcn.update.dpp.i32(i32 %x, i32 undef, i32 257, i32 15, i32 15, i1 false)
  %done = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x, i32 257, i32 15, i32 15, i1 false)
  %half = call <2 x i16> @llvm.amdgcn.update.dpp.v2i16(<2 x i16> <i16 undef, i16 0>, <2 x i16> %pair, i32 257, i32 15, i32 15, i1 false)
  %inactive = call i32 @llvm.amdgcn.set.inactive.i32(i32 undef, i32 undef)
  ret void
}

define i32 @promised(i32 %x) convergent {
  %moved = call noundef i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %x, i32 257, i32 15, i32 15, i1 false)
  ret i32 %moved
}

define i32 @opted_out(i32 %x) convergent "amdgpu-fixup-ignore"="dpp-poison" {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %x, i32 257, i32 15, i32 15, i1 false)
  ret i32 %moved
}
