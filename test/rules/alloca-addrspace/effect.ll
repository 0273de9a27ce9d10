; LLVM 22 refuses the module, and llc 19 crashes on it.
; RUN: %if llvm19 %{ not --crash %} %else %{ not %} llc -mcpu=gfx90a %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=BEFORE
; RUN: amdgpu-fixup --alloca-addrspace %s | llc -mcpu=gfx90a | FileCheck %s --check-prefix=AFTER
; RUN: amdgpu-fixup --alloca-addrspace %s | opt -S | FileCheck %s --check-prefix=MARKERS
; BEFORE: {{Cannot select.*FrameIndex|alloca on amdgpu must be in addrspace\(5\)}}
; AFTER: .amdhsa_private_segment_fixed_size {{[1-9]}}
; MARKERS: call void @llvm.lifetime.start.p5({{.*}}ptr addrspace(5) %digits.private)
; MARKERS: call void @llvm.lifetime.end.p5({{.*}}ptr addrspace(5) %digits.private)
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(i32 %index) {
  %digits = alloca [100 x i32]
  call void @llvm.lifetime.start.p0(i64 400, ptr %digits)
  %digit = getelementptr [100 x i32], ptr %digits, i32 0, i32 %index
  store volatile i32 %index, ptr %digit
  call void @llvm.lifetime.end.p0(i64 400, ptr %digits)
  ret void
}

declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
