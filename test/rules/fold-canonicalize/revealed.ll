; RUN: golden-rule %s --fold-canonicalize --linked --mcpu=gfx1200
; RUN: sed 's/call float @llvm.canonicalize.f32(\(.*\))$/bitcast \1 to float/' %s \
; RUN:   | opt -O2 -mcpu=gfx1200 -S | FileCheck %s
; Every call stays: without it, opt learns the other operand and returns %x as it came.
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @bounded_through_negation(
; CHECK: ret float %x
define float @bounded_through_negation(float %x, float %y) {
  %minus = fneg float %y
  %above = fcmp oge float %y, 1.0
  %below = fcmp oge float %minus, -1.0
  %one = and i1 %above, %below
  call void @llvm.assume(i1 %one)
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

; CHECK-LABEL: @bound_becomes_infinity(
; CHECK: ret float %x
define float @bound_becomes_infinity(float %x, float %y) {
  %bound = fdiv float 1.0, 0.0
  %infinite = fcmp oge float %y, %bound
  call void @llvm.assume(i1 %infinite)
  %v = call float @llvm.minimum.f32(float %x, float %y)
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

; CHECK-LABEL: @integer_below_one(
; CHECK: ret float %x
define float @integer_below_one(float %x, i32 %n) {
  %y = uitofp i32 %n to float
  %zero = fcmp olt float %y, 1.0
  call void @llvm.assume(i1 %zero)
  %v = call float @llvm.ldexp.f32.i32(float %x, i32 %n)
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

; CHECK-LABEL: @range_on_twin_load(
; CHECK: ret float %x
define float @range_on_twin_load(float %x, ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %twin = load i32, ptr addrspace(1) %in, !range !0, !noundef !{}
  %n = load i32, ptr addrspace(1) %in
  store i32 %twin, ptr addrspace(1) %out
  %y = sitofp i32 %n to float
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

; CHECK-LABEL: @tested_after_volatile_store(
; CHECK: ret float %x
define float @tested_after_volatile_store(float %x, float %y, ptr addrspace(1) %p) {
  %address = ptrtoint ptr addrspace(1) %p to i64
  %same = inttoptr i64 %address to ptr addrspace(1)
  store volatile float %y, ptr addrspace(1) %p
  %back = load float, ptr addrspace(1) %same
  %one = fcmp oeq float %back, 1.0
  call void @llvm.assume(i1 %one)
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

; CHECK-LABEL: @tested_through_library(
; CHECK: ret float %x
define float @tested_through_library(float %x, float %y) {
  %power = call float @_Z4pownfi(float %y, i32 1)
  %one = fcmp oeq float %power, 1.0
  call void @llvm.assume(i1 %one)
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

; CHECK-LABEL: @returned_argument(
; CHECK: ret float %x
define float @returned_argument(float %x) {
  %pair = call <2 x float> @pass(<2 x i32> <i32 1065353216, i32 1065353216>)
  %y = extractelement <2 x float> %pair, i32 0
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

; CHECK-LABEL: @tested_in_wider_read(
; CHECK: ret float %x
define float @tested_in_wider_read(float %x, <4 x i32> %buffer) {
  %pair = call <2 x float> @llvm.amdgcn.raw.buffer.load.v2f32(<4 x i32> %buffer, i32 0, i32 0, i32 0)
  %y = call float @llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %buffer, i32 0, i32 0, i32 0)
  %twin = extractelement <2 x float> %pair, i32 0
  %one = fcmp oeq float %twin, 1.0
  call void @llvm.assume(i1 %one)
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

; CHECK-LABEL: @lane_outside_dmask(
; CHECK: ret float %x
define float @lane_outside_dmask(float %x, <8 x i32> %image) {
  %texel = call <4 x float> @llvm.amdgcn.image.load.1d.v4f32.i32(i32 1, i32 0, <8 x i32> %image, i32 0, i32 0)
  %y = extractelement <4 x float> %texel, i32 2
  %v = call float @llvm.minnum.f32(float %y, float %x)
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

; CHECK-LABEL: @start_of_lds(
; CHECK: ret float %x
define float @start_of_lds(float %x, ptr addrspace(3) %p) {
  %first = icmp eq ptr addrspace(3) %p, null
  call void @llvm.assume(i1 %first)
  store float 1.0, ptr addrspace(3) null
  %y = load float, ptr addrspace(3) %p
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

declare float @_Z4pownfi(float, i32)
declare <2 x float> @pass(<2 x i32> returned)

!0 = !{i32 1, i32 2}
