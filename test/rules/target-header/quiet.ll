; RUN: golden-rule %s --target-header
; An older AMDGPU layout means the same, and a library needs no runtime.
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-i64:64-n32:64-S32-A5"
target triple = "amdgcn--"

define void @f() {
  ret void
}
