; With no layout, default alignments are AMDGPU's, as in opt and llc, with or without a triple.
; RUN: amdgpu-fixup --reprint %s | FileCheck %s
; RUN: amdgpu-fixup --emit=bc %s | llvm-dis | FileCheck %s
; RUN: grep -v '^target triple' %s > %t.ll
; RUN: amdgpu-fixup --emit=bc %t.ll | llvm-dis | FileCheck %s --implicit-check-not='target {{[dt]}}'
; RUN: amdgpu-fixup %s | cmp - %s

; A module that is not AMDGPU's gets none of them.
; RUN: sed 's/amdgpu_kernel//' %t.ll | amdgpu-fixup --emit=bc | llvm-dis > %t.other
; RUN: FileCheck %s --check-prefix=OTHER < %t.other
; OTHER: load ptr addrspace(3), ptr %p, align 8

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr %p) {
  ; CHECK: load i64, ptr %p, align 8
  %wide = load i64, ptr %p
  ; CHECK: load ptr addrspace(3), ptr %p, align 4
  %narrow = load ptr addrspace(3), ptr %p
  ret void
}
