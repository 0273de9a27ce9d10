; RUN: golden-rule %s --fold-canonicalize --linked --mcpu=gfx900
; RUN: golden %S/fence.reasons amdgpu-fixup --fold-canonicalize --linked --mcpu=gfx900 -v fence.ll -o /dev/null
; A call stays where its going would let two operations round as one.
target triple = "amdgcn-amd-amdhsa"

define float @goes_without_flags(float %x, float %y, float %z) {
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  %r = fadd float %c, %z
  ret float %r
}

define float @stays_contract(float %x, float %y, float %z) {
  %v = fmul contract float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  %r = fadd contract float %c, %z
  ret float %r
}

define float @goes_sum_before_contract(float %x, float %y, float %z) {
  %v = fadd contract float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  %r = fadd contract float %c, %z
  ret float %r
}

define float @stays_doubling(float %x, float %y) {
  %v = fadd contract float %x, %x
  %c = call float @llvm.canonicalize.f32(float %v)
  %r = fadd contract float %c, %y
  ret float %r
}

define float @stays_distributed(float %x, float %y) {
  %v = fadd ninf float %x, 1.0
  %c = call float @llvm.canonicalize.f32(float %v)
  %r = fmul contract ninf float %c, %y
  ret float %r
}

define float @stays_scaling(float %x, float %y) {
  %v = call contract float @llvm.ldexp.f32.i32(float %x, i32 3)
  %c = call float @llvm.canonicalize.f32(float %v)
  %r = fadd contract float %c, %y
  ret float %r
}

define float @stays_reciprocal_root(float %x) {
  %v = call float @llvm.sqrt.f32(float %x)
  %c = call float @llvm.canonicalize.f32(float %v)
  %r = fdiv arcp float 1.0, %c
  ret float %r
}

define float @stays_reassoc(float %x, float %y, float %z) {
  %v = fadd float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  %r = fadd reassoc float %c, %z
  ret float %r
}

define half @stays_narrowed_product(float %x, float %y) {
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  %r = fptrunc float %c to half
  ret half %r
}

define half @stays_narrowed_sum_of_product(float %x, float %y, float %z) #0 {
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  %s = fadd float %c, %z
  %r = fptrunc float %s to half
  ret half %r
}

define half @goes_narrowed_sum(float %x, float %y) {
  %v = fadd float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  %r = fptrunc float %c to half
  ret half %r
}

define float @stays_half_product(half %a, half %b, float %z) #0 {
  %v = fmul half %a, %b
  %c = call half @llvm.canonicalize.f16(half %v)
  %w = fpext half %c to float
  %r = fadd float %w, %z
  ret float %r
}

define float @stays_widened_half_product(half %a, half %b, float %z) #0 {
  %p = fmul half %a, %b
  %v = fpext half %p to float
  %c = call float @llvm.canonicalize.f32(float %v)
  %r = fadd float %c, %z
  ret float %r
}

define float @stays_half_product_in_addend(half %a, half %b, float %x, float %y, float %z) #0 {
  %p = fmul half %a, %b
  %w = fpext half %p to float
  %v = call float @llvm.fma.f32(float %x, float %y, float %w)
  %c = call float @llvm.canonicalize.f32(float %v)
  %r = fadd float %c, %z
  ret float %r
}

define float @stays_inner_of_nest(float %x, float %y, float %z) {
  %v = fmul contract float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  %outer = call float @llvm.canonicalize.f32(float %c)
  %r = fadd contract float %outer, %z
  ret float %r
}

define float @stays_product_for_callee(float %x, float %y) {
  %v = fmul contract float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  %r = call float @add_three(float %c)
  ret float %r
}

define internal float @add_three(float %x) {
  %r = fadd contract float %x, 3.0
  ret float %r
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }

declare float @llvm.canonicalize.f32(float)
declare float @llvm.fma.f32(float, float, float)
declare float @llvm.ldexp.f32.i32(float, i32)
declare float @llvm.sqrt.f32(float)
declare half @llvm.canonicalize.f16(half)
