; RUN: split-file %s %t
; RUN: for case in copy pointer indirect library; do \
; RUN:   amdgpu-fixup --fold-canonicalize --linked %t/$case.ll | opt -O2 \
; RUN:     | llc -mtriple=amdgcn-amd-amdhsa | FileCheck %s || exit; \
; RUN: done
; RUN: amdgpu-fixup --fold-canonicalize --linked --mcpu=gfx90a %t/scale.ll | diff - %t/scale.ll
; The product reaches the fptrunc by a way that only opt can follow. The two must not become one
; v_fma_mixlo_f16, which rounds once.
; CHECK: v_mul_f32
; CHECK: v_cvt_f16_f32

;--- copy.ll
define half @f(float %x) "target-cpu"="gfx90a" {
  %from = alloca float, addrspace(5)
  %to = alloca float, addrspace(5)
  %v = fmul float %x, 3.0
  %c = call float @llvm.canonicalize.f32(float %v)
  store float %c, ptr addrspace(5) %from
  call void @llvm.memcpy.p5.p5.i32(ptr addrspace(5) %to, ptr addrspace(5) %from, i32 4, i1 false)
  %back = load float, ptr addrspace(5) %to
  %r = fptrunc float %back to half
  ret half %r
}

;--- pointer.ll
define half @f(float %x) "target-cpu"="gfx90a" {
  %slot = alloca float, addrspace(5)
  %where = alloca ptr addrspace(5), addrspace(5)
  store ptr addrspace(5) %slot, ptr addrspace(5) %where
  %same = load ptr addrspace(5), ptr addrspace(5) %where
  %v = fmul float %x, 3.0
  %c = call float @llvm.canonicalize.f32(float %v)
  store float %c, ptr addrspace(5) %same
  %back = load float, ptr addrspace(5) %slot
  %r = fptrunc float %back to half
  ret half %r
}

;--- indirect.ll
@table = internal constant ptr @narrow

define half @f(float %x) "target-cpu"="gfx90a" {
  %v = fmul float %x, 3.0
  %c = call float @llvm.canonicalize.f32(float %v)
  %callee = load ptr, ptr @table
  %r = call half %callee(float %c)
  ret half %r
}

define internal half @narrow(float %x) "target-cpu"="gfx90a" {
  %r = fptrunc float %x to half
  ret half %r
}

;--- library.ll
target triple = "amdgcn-amd-amdhsa"

define half @f(float %x) "target-cpu"="gfx90a" {
  %v = fmul float %x, 3.0
  %c = call float @llvm.canonicalize.f32(float %v)
  %same = call float @_Z4pownfi(float %c, i32 1)
  %r = fptrunc float %same to half
  ret half %r
}

declare float @_Z4pownfi(float, i32)

;--- scale.ll
; LLVM 19 adds the exponents, so a denormal result would round once.
define float @f(float %x) {
  %v = call float @llvm.ldexp.f32.i32(float %x, i32 -3)
  %c = call float @llvm.canonicalize.f32(float %v)
  %r = call float @llvm.ldexp.f32.i32(float %c, i32 -1)
  ret float %r
}
