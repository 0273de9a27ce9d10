; RUN: opt -O2 -S %s | FileCheck %s --check-prefix=BEFORE
; RUN: amdgpu-fixup --call-cc-mismatch %s | opt -O2 -S | FileCheck %s --check-prefix=AFTER
; BEFORE: define amdgpu_kernel void @k
; BEFORE-NEXT: unreachable
; AFTER: define amdgpu_kernel void @k
; AFTER-NEXT: store i32 42
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  call fastcc void @answer(ptr addrspace(1) %out)
  ret void
}

define void @answer(ptr addrspace(1) %out) {
  store i32 42, ptr addrspace(1) %out
  ret void
}
