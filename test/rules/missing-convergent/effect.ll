; Unrepaired, the shuffle sinks into a branch that only odd lanes take, so they read idle lanes.
; RUN: opt -O2 -S %s | FileCheck %s --check-prefix=BEFORE
; RUN: amdgpu-fixup --missing-convergent %s | opt -O2 -S | FileCheck %s --check-prefix=AFTER
; BEFORE: br i1
; BEFORE: call {{.*}} @from_left
; AFTER: call {{.*}} @from_left
; AFTER: br i1
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %left = call i32 @from_left(i32 %lane)
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %keep, label %end

keep:
  store i32 %left, ptr addrspace(1) %out
  br label %end

end:
  ret void
}

define i32 @from_left(i32 %x) noinline {
  %y = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 1055)
  ret i32 %y
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
