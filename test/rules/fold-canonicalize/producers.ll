; RUN: golden-rule %s --fold-canonicalize --linked --mcpu=gfx900
; RUN: golden %S/producers.reasons amdgpu-fixup --fold-canonicalize --linked --mcpu=gfx900 -v producers.ll -o /dev/null
; Which operations yield a canonical value. Each name says what becomes of its call.
target triple = "amdgcn-amd-amdhsa"

define float @goes_sum(float %x, float %y) #0 {
  %v = fadd float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @goes_signs(float %x, float %y) #0 {
  %p = fmul float %x, %y
  %n = fneg float %p
  %v = call float @llvm.copysign.f32(float %n, float %x)
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @goes_integer(i32 %i) #0 {
  %v = sitofp i32 %i to float
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @goes_minimum(float %x, float %y) #0 {
  %v = call float @llvm.minnum.f32(float %x, float %y)
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_minimum_on_gfx8(float %x, float %y) #0 "target-cpu"="gfx803" {
  %v = call float @llvm.minnum.f32(float %x, float %y)
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @goes_widened_half(half %x) #0 {
  %v = fpext half %x to float
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_widened_half_on_gfx7(half %x) #0 "target-cpu"="gfx700" {
  %v = fpext half %x to float
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_widened_bfloat(bfloat %x) {
  %v = fpext bfloat %x to float
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_remainder(float %x, float %y) {
  %v = frem float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_argument(float %v) {
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @goes_argument_without_snan(float nofpclass(snan) %v) {
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_load(ptr addrspace(1) %p) {
  %v = load float, ptr addrspace(1) %p
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @goes_kept_denormal() {
  %c = call float @llvm.canonicalize.f32(float 0x37D0000000000000)
  ret float %c
}

define float @stays_flushed_denormal() #0 {
  %c = call float @llvm.canonicalize.f32(float 0x37D0000000000000)
  ret float %c
}

define float @stays_frozen_poison(float %x, float %y) {
  %s = fadd ninf float %x, %y
  %v = freeze float %s
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_where_only_inputs_flush(float %x, float %y) "denormal-fp-math-f32"="dynamic,preserve-sign" {
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }

declare float @llvm.canonicalize.f32(float)
declare float @llvm.copysign.f32(float, float)
declare float @llvm.minnum.f32(float, float)
