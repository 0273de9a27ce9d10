; The descriptor says up to which dimension the hardware passes work-item ids.
; RUN: llc -mcpu=gfx90a < %s | FileCheck %s --check-prefix=BEFORE
; RUN: amdgpu-fixup --stale-no-attribute %s | llc -mcpu=gfx90a | FileCheck %s --check-prefix=AFTER
; BEFORE: .amdhsa_system_vgpr_workitem_id 1
; AFTER: .amdhsa_system_vgpr_workitem_id 2
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) "amdgpu-no-workitem-id-z" {
  call void @store_layer(ptr addrspace(1) %out)
  ret void
}

define void @store_layer(ptr addrspace(1) %out) noinline {
  %z = call i32 @llvm.amdgcn.workitem.id.z()
  store i32 %z, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.z()
