; RUN: golden-rule %s --stale-no-attribute
target triple = "amdgcn-amd-amdhsa"

define internal i32 @column() "amdgpu-no-workitem-id-x" "amdgpu-no-dispatch-id" {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %z = call i32 @llvm.amdgcn.workgroup.id.z()
  ret i32 %x
}

; A kernel always gets the x ids, so that promise stays.
define amdgpu_kernel void @caller() #0 {
  %x = call i32 @column() "amdgpu-no-workgroup-id-z"
  ret void
}

define amdgpu_kernel void @truthful() #0 {
  ret void
}

; From code object version 5, the queue is found through the hidden arguments.
define void @queue() "amdgpu-no-implicitarg-ptr" "amdgpu-no-queue-ptr" {
  %queue = call ptr addrspace(4) @llvm.amdgcn.queue.ptr()
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workgroup.id.z()
declare ptr addrspace(4) @llvm.amdgcn.queue.ptr()

attributes #0 = { "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" }
