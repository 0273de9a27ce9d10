; RUN: golden-rule %s --alloca-addrspace
target triple = "amdgcn-amd-amdhsa"

; Type, count and alignment stay, and every old user keeps its flat pointer.
define ptr @shapes(i32 %n, i1 %which) {
entry:
  %pair = alloca { i64, float }, align 16 ; a comment stays
  %row = alloca i8, i32 %n, addrspace(0)
  %right = alloca i32, addrspace(5)
  store ptr %row, ptr %pair
  br i1 %which, label %late, label %join

late:
  %inner = alloca i32
  br label %join

join:
  %either = phi ptr [ %pair, %entry ], [ %inner, %late ]
  ret ptr %either
}

; MLIR and Julia number their values.
define i32 @numbered(i32 %0) {
  %2 = alloca i32, i64 1, align 4
  store i32 %0, ptr %2
  %3 = load i32, ptr %2
  ret i32 %3
}

define void @name_taken() {
  %x = alloca i32
  %x.private = alloca i32
  store ptr %x, ptr %x.private
  ret void
}
