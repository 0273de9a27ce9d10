; RUN: python3 %S/golden-text.py %s --fold-canonicalize
; The parser refuses a use-list order once the number of uses changes, so the orders go.
target triple = "amdgcn-amd-amdhsa"

declare float @llvm.canonicalize.f32(float)

define void @f(i32 %x, ptr %p) {
  %f = sitofp i32 %x to float
  %a = call float @llvm.canonicalize.f32(float %f)
  %b = call float @llvm.canonicalize.f32(float %f)
  store float %a, ptr %p
  ret void
  uselistorder float %f, { 1, 0 } ; reversed
}

uselistorder ptr @llvm.canonicalize.f32, { 1, 0 }
@last = global i32 0
