; REQUIRES: llvm22
; RUN: amdgpu-fixup --alloca-addrspace %s | opt -S | FileCheck %s
; The parser turns the misspelt first call into a marker. The second must not be taken for it.
; CHECK: lifetime.start.p5({{.*}}%a.private)
; CHECK: lifetime.start.p5({{.*}}%b.private)
; CHECK: lifetime.end.p5({{.*}}%a.private)
target triple = "amdgcn-amd-amdhsa"

define void @slots() {
  %a = alloca i32, addrspace(0)
  %b = alloca i32, addrspace(0)
  call void @llvm.lifetime.start1p0(i64 4, ptr %a)
  call void @llvm.lifetime.start.p0(i64 4, ptr %b)
  call ptr @llvm.lifetime.end.p0(i64 4, ptr %a)
  ret void
}
