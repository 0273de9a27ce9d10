; RUN: python3 %S/golden-text.py %s --dpp-poison --fold-canonicalize
; The parser makes other instructions of these calls. Their text still takes new operands and numbers.
target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare float @llvm.canonicalize.f32(float)
declare i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1), i32, i32, i32, i1)
declare i32 @llvm.amdgcn.permlanex16(i32, i32, i32, i32, i1, i1)
declare i32 @llvm.ctlz.i32(i32)
declare float @llvm.amdgcn.ldexp.f32(float, i32)
declare float @llvm.ldexp.f32.i32(float, i32)
declare void @llvm.memset.p1.i32(ptr addrspace(1), i8, i32, i32, i1)

define i32 @atomics(ptr addrspace(1) %0, i32 %1) {
  %3 = call i32 @llvm.amdgcn.permlanex16(i32 undef, i32 %1, i32 0, i32 0, i1 false, i1 false)
  %4 = call i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1) %0, i32 %3, i32 2, i32 0, i1 false)
  %5 = call i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1) %0, i32 %4, i32 2, i32 0, i1 false)
  %6 = atomicrmw add ptr addrspace(1) %0, i32 %5 monotonic
  %7 = add i32 %6, %3
  ret i32 %7
}

; The calls take numbers that the text does not show.
define i32 @implicit(ptr addrspace(1) %0, i32 %1) {
  call i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1) %0, i32 %1, i32 2, i32 0, i1 false)
  call i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1) %0, i32 %1, i32 2, i32 0, i1 false)
  call float @llvm.canonicalize.f32(float 1.0)
  %sum = add i32 %4, 1
  ret i32 %sum
}

; One call lacks an argument, and the other has one too many in the middle.
define i32 @arguments(ptr addrspace(1) %p, i32 %x) {
  %size = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %x, i32 1, i32 1, i32 1, i1 false)
  %zeros = call i32 @llvm.ctlz.i32(i32 %size)
  call void @llvm.memset.p1.i32(ptr addrspace(1) %p, i8 0, i32 %size, i32 4, i1 false)
  ret i32 %zeros
}

; The first and the last become calls like the one between them.
define float @lookalikes(float %x, i32 %n) {
  %i = sitofp i32 %n to float
  %c = call float @llvm.canonicalize.f32(float %i)
  call float @llvm.amdgcn.ldexp.f32(float %x, i32 %n)
  call float @llvm.ldexp.f32.i32(float %c, i32 %n)
  call float @llvm.amdgcn.ldexp.f32(float %x, i32 %n)
  ret float %2
}
