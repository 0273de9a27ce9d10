; 160 live values fit the registers of one wave, but not a sixteenth of a work-group's.
; RUN: llc -mcpu=gfx90a < %s | FileCheck %s --check-prefix=BEFORE
; RUN: amdgpu-fixup --work-group-size %s | llc -mcpu=gfx90a | FileCheck %s --check-prefix=AFTER
; BEFORE: .max_flat_workgroup_size: 1024
; BEFORE: .vgpr_spill_count: {{[1-9]}}
; AFTER: .max_flat_workgroup_size: 64
; AFTER: .vgpr_spill_count: 0
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %rows) !reqd_work_group_size !0 {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %row = getelementptr <160 x float>, ptr addrspace(1) %rows, i32 %lane
  %values = load volatile <160 x float>, ptr addrspace(1) %row
  store volatile <160 x float> %values, ptr addrspace(1) %row
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

!0 = !{i32 64, i32 1, i32 1}
