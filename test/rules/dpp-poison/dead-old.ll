; RUN: golden-rule %s --dpp-poison
; With bound_ctrl and full masks no lane returns the old value, so the result needs no freeze.
target triple = "amdgcn-amd-amdhsa"

define i32 @shift(i32 %x) convergent {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %sum = add i32 %moved, %x
  ret i32 %sum
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
