; RUN: python3 %S/golden-text.py %s --dpp-poison --fold-canonicalize --alloca-addrspace
; Unnamed values stay consecutive, while types and globals with the same numbers stay as they are.
target triple = "amdgcn-amd-amdhsa"

%0 = type { i32 }
%3 = type { %0, float }
@0 = global i32 0
@targets = constant [2 x ptr] [ptr blockaddress(@jumps, %4), ptr blockaddress(@loops, %4)]

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare float @llvm.canonicalize.f32(float)

define float @loops(i32 %0, ptr %1) {
  sitofp i32 %0 to float
  br label %4

4:                                                ; preds = %2
  %5 = call float @llvm.canonicalize.f32(float %3)
  %6 = load %3, ptr %1
  br label %7

7:                                                ; preds = %7, %4
  %8 = phi float [ %5, %4 ], [ %8, %7 ]
  %9 = phi %3 [ %6, %4 ], [ zeroinitializer, %7 ]
  switch i32 %0, label %7 [ i32 3, label %10 ]

10:                                               ; preds = %7
  ret float %8
}

define i32 @implicit(i32) {
  alloca i32
  call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %0, i32 1, i32 1, i32 1, i1 false)
  store i32 %3, ptr %2
  br label %4
  load i32, ptr %2
  ret i32 %5
}

; The value after the erased one takes the next number, whatever gap came before.
define float @gaps(i32 %0) {
  %2 = sitofp i32 %0 to float
  %10 = call float @llvm.canonicalize.f32(float %2)
  fneg float %10
  %20 = fneg float %11
  ret float %20
}

define ptr @jumps(i32 %0) {
  %2 = sitofp i32 %0 to float
  %3 = call float @llvm.canonicalize.f32(float %2)
  br label %4

4:
  ret ptr blockaddress(@jumps, %4)
}
