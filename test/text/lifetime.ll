; RUN: python3 %S/golden-text.py %s --alloca-addrspace
; A marker keeps its size, which older readers need, and its new overload is declared.
target triple = "amdgcn-amd-amdhsa"

declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture) #0
declare void @llvm.lifetime.end.p0(i64 immarg, ptr nocapture) #0

define void @slots() {
  %slot = alloca i32, align 4, addrspace(0), !note !0
  %1 = alloca ptr addrspace(1)
  call void @llvm.lifetime.start.p0(i64 4, ptr nonnull %slot)
  call void @llvm.lifetime.start.p0(i64 8, ptr ; flat
                                           addrspace(0) %1)
  store ptr %slot, ptr %1
  call void @llvm.lifetime.end.p0(i64 4, ptr %slot)
  ret void
}

attributes #0 = { argmemonly nounwind }
!0 = !{}
