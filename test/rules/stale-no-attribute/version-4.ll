; RUN: golden-rule %s --stale-no-attribute
target triple = "amdgcn-amd-amdhsa"

define void @hostcall() "amdgpu-no-hostcall-ptr" "amdgpu-no-heap-ptr" {
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %at24 = getelementptr i8, ptr addrspace(4) %base, i64 24
  %hostcall = load i64, ptr addrspace(4) %at24
  %at96 = getelementptr i8, ptr addrspace(4) %base, i64 96
  %no.heap.yet = load i64, ptr addrspace(4) %at96
  ret void
}

define ptr @aperture(ptr addrspace(3) %p) "target-cpu"="gfx803" "amdgpu-no-implicitarg-ptr" "amdgpu-no-queue-ptr" {
  %flat = addrspacecast ptr addrspace(3) %p to ptr
  ret ptr %flat
}

declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 400}
