; RUN: golden-rule %s --stale-no-attribute
; Nothing here proves a use.
target triple = "amdgcn-amd-amdhsa"

define weak void @replaceable() {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

define amdgpu_kernel void @k(ptr %f, i64 %offset, ptr addrspace(3) %lds) #0 {
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %unknown = getelementptr i8, ptr addrspace(4) %base, i64 %offset
  %a = load i64, ptr addrspace(4) %unknown
  %next.to.hostcall = getelementptr i8, ptr addrspace(4) %base, i64 72
  %b = load i64, ptr addrspace(4) %next.to.hostcall
  call void @elsewhere(ptr addrspace(4) %base)
  call void %f()
  call void @replaceable()
  %flat = addrspacecast ptr addrspace(3) %lds to ptr
  ret void
}

declare void @elsewhere(ptr addrspace(4))
declare i32 @llvm.amdgcn.workitem.id.y()
declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()

attributes #0 = { "amdgpu-no-flat-scratch-init" "amdgpu-no-hostcall-ptr" "amdgpu-no-queue-ptr" "amdgpu-no-workitem-id-y" }
