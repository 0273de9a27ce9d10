; RUN: golden-rule %s --dpp-poison
; Where a lane can return the old value, users get a freeze. A store to global memory and a freeze
; need none.
target triple = "amdgcn-amd-amdhsa"

define i32 @unbound(i32 %x) convergent {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %x, i32 257, i32 15, i32 15, i1 false)
  %low = and i32 %moved, 1
  ret i32 %low
}

define i32 @masked(i32 %x) convergent {
  %rows = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %x, i32 257, i32 5, i32 15, i1 true)
  %banks = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %rows, i32 257, i32 15, i32 5, i1 true)
  ret i32 %banks
}

define void @stored(i32 %x, ptr addrspace(1) %global, ptr addrspace(5) %stack) convergent {
  %once = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %x, i32 257, i32 15, i32 15, i1 false)
  store i32 %once, ptr addrspace(1) %global
  %settled = freeze i32 %once
  %twice = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %x, i32 257, i32 15, i32 15, i1 false)
  store i32 %twice, ptr addrspace(1) %global
  store i32 %twice, ptr addrspace(5) %stack
  ret void
}

define void @as_address(ptr addrspace(1) %x) convergent {
  %p = call ptr addrspace(1) @llvm.amdgcn.update.dpp.p1(ptr addrspace(1) undef, ptr addrspace(1) %x, i32 257, i32 15, i32 15, i1 false)
  store i32 0, ptr addrspace(1) %p
  ret void
}

define double @numbered_loop(double %0, i1 %1) convergent {
  br label %3
3:
  %4 = phi double [ %0, %2 ], [ %5, %3 ]
  %5 = call double @llvm.amdgcn.update.dpp.f64(double undef, double %4, i32 257, i32 15, i32 15, i1 false)
  br i1 %1, label %3, label %6
6:
  ret double %5
}
