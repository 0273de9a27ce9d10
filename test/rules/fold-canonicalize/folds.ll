; RUN: golden-rule %s --fold-canonicalize --linked --mcpu=gfx900
; RUN: golden %S/folds.reasons amdgpu-fixup --fold-canonicalize --linked --mcpu=gfx900 -v folds.ll -o /dev/null
; Arithmetic that an optimizer can fold away proves nothing.
target triple = "amdgcn-amd-amdhsa"

define float @stays_times_one(float %x) {
  %v = fmul float %x, 1.0
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @goes_plus_one(float %x) {
  %v = fadd float %x, 1.0
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @goes_sum_times_one(float %x, float %y) {
  %s = fadd float %x, %y
  %v = fmul float %s, 1.0
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_minimum_of_copies(float %x) {
  %n = fneg float %x
  %v = call float @llvm.minnum.f32(float %x, float %n)
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_round_trip(float %x) {
  %w = fpext float %x to double
  %v = fptrunc double %w to float
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_stored_factor(float %x, ptr addrspace(1) %p) {
  store float 1.0, ptr addrspace(1) %p
  %y = load float, ptr addrspace(1) %p
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_tested_factor(float %x, float %y) {
  %one = fcmp oeq float %y, 1.0
  call void @llvm.assume(i1 %one)
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_factor_tested_through_difference(float %x, float %y) {
  %d = fsub ninf float %y, 1.0
  %one = fcmp oeq float %d, 0.0
  call void @llvm.assume(i1 %one)
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_exponent_tested_through_address(float %x, i32 %n, ptr addrspace(1) %p) {
  %end = getelementptr inbounds i8, ptr addrspace(1) %p, i32 %n
  %empty = icmp eq ptr addrspace(1) %end, %p
  call void @llvm.assume(i1 %empty)
  %v = call float @llvm.ldexp.f32.i32(float %x, i32 %n)
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

; The negation hands its flags to the second product, which then cancels the first.
define float @stays_flags_of_negation(float %x) #0 {
  %twice = fmul float %x, 2.0
  %same = fmul float %twice, 0.5
  %v = fneg fast float %same
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_constant_underflow() #0 {
  %v = fmul float 0x3810000000000000, 0.25
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

; A sum with 2^-104 can be a denormal; a sum with 2^-102 cannot.
define float @stays_sum_with_tiny_constant(i32 %bits) #0 {
  %x = bitcast i32 %bits to float
  %v = fadd float %x, 0x3970000000000000
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @goes_sum_with_small_constant(i32 %bits) #0 {
  %x = bitcast i32 %bits to float
  %v = fadd float %x, 0x3990000000000000
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @goes_root_of_any_bits(i32 %bits) {
  %x = bitcast i32 %bits to float
  %v = call float @llvm.sqrt.f32(float %x)
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }

declare float @llvm.canonicalize.f32(float)
declare float @llvm.ldexp.f32.i32(float, i32)
declare float @llvm.minnum.f32(float, float)
declare float @llvm.sqrt.f32(float)
declare void @llvm.assume(i1)
