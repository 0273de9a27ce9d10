; RUN: golden-rule %s --dpp-poison
; Either flag makes the old value of a permlane dead.
target triple = "amdgcn-amd-amdhsa"

define i32 @lanes(i32 %x) convergent {
  %a = call i32 @llvm.amdgcn.permlane16.i32(i32 undef, i32 %x, i32 1, i32 2, i1 true, i1 false)
  %b = call i32 @llvm.amdgcn.permlanex16.i32(i32 undef, i32 %a, i32 1, i32 2, i1 false, i1 true)
  %c = call i32 @llvm.amdgcn.permlane16.var(i32 undef, i32 %b, i32 %x, i1 true, i1 true)
  %live = call i32 @llvm.amdgcn.permlanex16.var(i32 undef, i32 %c, i32 %x, i1 false, i1 false)
  ret i32 %live
}
