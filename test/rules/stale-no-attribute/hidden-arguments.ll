; RUN: golden-rule %s --stale-no-attribute
; With no module flag, the offsets are those of version 5: hostcall 80, multigrid 88, heap 96.
target triple = "amdgcn-amd-amdhsa"

define void @chosen_offset(i1 %old) #0 {
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %index = select i1 %old, i64 3, i64 10
  %field = getelementptr i64, ptr addrspace(4) %base, i64 %index
  %hostcall = load i64, ptr addrspace(4) %field
  ret void
}

define void @wide_load() #0 {
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr { i32, [20 x i64] }, ptr addrspace(4) %base, i64 0, i32 1, i64 10
  %multigrid.and.heap = load <2 x i64>, ptr addrspace(4) %field
  ret void
}

attributes #0 = { "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-multigrid-sync-arg" }

declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
