; RUN: split-file %s %t
; RUN: amdgpu-fixup --fold-canonicalize %t/library.ll -o %t/library.bc
; RUN: llvm-link %t/kernel.ll %t/library.bc --internalize | opt -O2 | llc | FileCheck %s
; A kernel that is linked later makes the product a constant, 2^-128, which must end up flushed.
; LLVM 22 flushes it as it folds, so the call may go; LLVM 19 does not.
; CHECK-LABEL: {{^}}kernel:
; CHECK-NOT: 0x200000
; CHECK: global_store_dword [[ZERO:v[0-9]+]], [[ZERO]],

;--- library.ll
target triple = "amdgcn-amd-amdhsa"

define float @quarter(float %x) "target-cpu"="gfx900" "denormal-fp-math-f32"="preserve-sign" {
  %v = fmul float %x, 0.25
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

;--- kernel.ll
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) "target-cpu"="gfx900" "denormal-fp-math-f32"="preserve-sign" {
  %r = call float @quarter(float 0x3810000000000000)
  store float %r, ptr addrspace(1) %out
  ret void
}

declare float @quarter(float)
