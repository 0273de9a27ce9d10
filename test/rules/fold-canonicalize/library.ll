; RUN: golden-rule %s --fold-canonicalize --mcpu=gfx900
; RUN: golden %S/library.reasons amdgpu-fixup --fold-canonicalize --mcpu=gfx900 -v library.ll -o /dev/null
; Without --linked, a caller that is linked later may pass any constant.
target triple = "amdgcn-amd-amdhsa"

define float @stays_product(float %x, float %y) {
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_argument(float %v) {
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @goes_plus_constant(float %x) #0 {
  %v = fadd float %x, 3.0
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @goes_times_constant(float %x) "denormal-fp-math"="ieee,ieee" {
  %v = fmul float %x, 0.25
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_times_constant_dynamic(float %x) "denormal-fp-math"="dynamic,dynamic" {
  %v = fmul float %x, 0.25
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_contract_for_caller(float %x) {
  %v = fadd contract float %x, 3.0
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

; The second call can go only once the first is gone.
define half @goes_in_two_steps(half %x) {
  %k = call half @llvm.canonicalize.f16(half 3.0)
  %v = fmul half %x, %k
  %c = call half @llvm.canonicalize.f16(half %v)
  ret half %c
}

; Lanes of an argument count as one here, or a chain of such callees would take a round each.
define internal half @stays_other_lane_constant(<2 x half> %pair) {
  %x = extractelement <2 x half> %pair, i32 0
  %v = fmul half %x, 0.25
  %c = call half @llvm.canonicalize.f16(half %v)
  ret half %c
}

define half @passes_constant_lane(<2 x half> %pair) {
  %mixed = insertelement <2 x half> %pair, half 3.0, i32 1
  %r = call half @stays_other_lane_constant(<2 x half> %mixed)
  ret half %r
}

define amdgpu_kernel void @goes_in_kernel(ptr addrspace(1) %out, float %x, float %y) #0 {
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  store float %c, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }

declare float @llvm.canonicalize.f32(float)
declare half @llvm.canonicalize.f16(half)
