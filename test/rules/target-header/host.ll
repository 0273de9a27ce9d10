; RUN: golden-rule %s --target-header
target datalayout = "e-m:o-i64:64-i128:128-n32:64-S128"
target triple = "amdgcn-amd-unknown"

define amdgpu_kernel void @k() {
  ret void
}
