; One note, which can be fixed.
target triple = "amdgcn-amd-amdhsa"

define i32 @shift(i32 %x) convergent {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %x, i32 273, i32 15, i32 15, i1 true)
  ret i32 %moved
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
