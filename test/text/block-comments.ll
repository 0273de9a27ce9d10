; RUN: python3 %S/golden-text.py %s --fold-canonicalize
; REQUIRES: llvm22
; LLVM 19 has no block comments. To LLVM's lexer, two stars and a slash do not end one.
target triple = "amdgcn-amd-amdhsa"

declare float @llvm.canonicalize.f32(float)

define float @f(i32 %x) { /* } */
  %f = sitofp i32 %x to float
  /** **/ %b = fneg float %f } */
  %c = call /* ; */ float @llvm.canonicalize.f32(float %f) /* " */
  ret float %c
}
