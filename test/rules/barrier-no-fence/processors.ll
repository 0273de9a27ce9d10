; The finding is a warning where llc leaves out the wait, and a note where it does not.
; RUN: llc -mcpu=gfx90a < %s | FileCheck %s --check-prefix=RACES
; RUN: not amdgpu-fixup --check --mcpu=gfx90a %s | FileCheck %s -DLEVEL=warning
; RUN: not amdgpu-fixup --check %s | FileCheck %s -DLEVEL=warning
; RUN: llc -mcpu=gfx908 < %s | FileCheck %s --check-prefix=WAITS
; RUN: not amdgpu-fixup --check --mcpu=gfx908 %s | FileCheck %s -DLEVEL=note
; RUN: llc -mcpu=gfx90c < %s | FileCheck %s --check-prefix=WAITS
; RUN: not amdgpu-fixup --check --mcpu=gfx90c %s | FileCheck %s -DLEVEL=note
; RACES: ds_write
; RACES-NEXT: s_barrier
; WAITS: ds_write
; WAITS-NEXT: s_waitcnt {{.*}}lgkmcnt(0)
; WAITS-NEXT: s_barrier
; CHECK: [[LEVEL]]: in function 'k': {{.*}} [barrier-no-fence]
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(3) %mine, ptr addrspace(3) %other) {
  store i32 1, ptr addrspace(3) %mine
  call void @llvm.amdgcn.s.barrier()
  %x = load volatile i32, ptr addrspace(3) %other
  ret void
}

declare void @llvm.amdgcn.s.barrier()
