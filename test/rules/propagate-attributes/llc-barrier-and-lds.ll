; RUN: amdgpu-fixup --mcpu=gfx900 %s | llc -mcpu=gfx900 | FileCheck %s
; llc drops the barrier of a function built for one wave. The clone has it, and shares the kernel's
; LDS.
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [256 x i32] poison

; CHECK-LABEL: {{^}}publish:
; CHECK-NOT: s_barrier
; CHECK-LABEL: {{^}}publish.clone:
; CHECK: ds_write_b32
; CHECK: s_barrier
define void @publish(i32 %i) convergent noinline "amdgpu-flat-work-group-size"="1,64" {
  %slot = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  store i32 %i, ptr addrspace(3) %slot
  call void @llvm.amdgcn.s.barrier()
  ret void
}

; CHECK: .amdhsa_group_segment_fixed_size 1024
define amdgpu_kernel void @kernel(i32 %i) convergent "amdgpu-flat-work-group-size"="1,256" {
  call void @publish(i32 %i)
  ret void
}
