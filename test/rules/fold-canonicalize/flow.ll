; RUN: golden-rule %s --fold-canonicalize --linked --mcpu=gfx900
; RUN: golden %S/flow.reasons amdgpu-fixup --fold-canonicalize --linked --mcpu=gfx900 -v flow.ll -o /dev/null
; Values are followed across blocks, round loops and through calls.
target triple = "amdgcn-amd-amdhsa"

define float @goes_loop(float %x, float %y, i1 %again) {
entry:
  %first = fadd float %x, %y
  br label %loop
loop:
  %v = phi float [ %first, %entry ], [ %next, %loop ]
  %next = fneg float %v
  br i1 %again, label %loop, label %end
end:
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_loop(float %x, float %y, i1 %again) {
entry:
  %first = fadd float %x, %y
  br label %loop
loop:
  %v = phi float [ %first, %entry ], [ %x, %loop ]
  br i1 %again, label %loop, label %end
end:
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define internal float @goes_parameter(float %v) {
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define internal float @stays_parameter(float %v) {
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @caller(float %x, float %y) {
  %s = fadd float %x, %y
  %a = call float @goes_parameter(float %s)
  %b = call float @stays_parameter(float %a)
  %r = call float @stays_parameter(float %x)
  ret float %r
}

define float @sum(float %x, float %y) {
  %s = fadd float %x, %y
  ret float %s
}

define weak float @weak_sum(float %x, float %y) {
  %s = fadd float %x, %y
  ret float %s
}

define float @goes_result(float %x, float %y) {
  %v = call float @sum(float %x, float %y)
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_weak_result(float %x, float %y) {
  %v = call float @weak_sum(float %x, float %y)
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_result_of_other_mode(float %x, float %y) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %v = call float @sum(float %x, float %y)
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_innermost(float %v) {
  %c = call float @llvm.canonicalize.f32(float %v)
  %second = call float @llvm.canonicalize.f32(float %c)
  %third = call float @llvm.canonicalize.f32(float %second)
  ret float %third
}

define float @stays_strictfp(i32 %i) strictfp {
  %v = sitofp i32 %i to float
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_mode_set(float %x, float %y) {
  %v = fmul float %x, %y
  call void @llvm.amdgcn.s.setreg(i32 2305, i32 0)
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define float @stays_mode_set_in_assembly(float %x, float %y) {
  %v = fmul float %x, %y
  call void asm sideeffect "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0", ""()
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define amdgpu_kernel void @goes_fetched_factor(ptr addrspace(1) %out, i32 %at, float %x) {
  %y = call float @fetch(i32 %at)
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  store float %c, ptr addrspace(1) %out
  ret void
}

; The two fetches are one, so the test reveals the factor. It reveals nothing in the kernel above.
define amdgpu_kernel void @stays_fetched_factor(ptr addrspace(1) %out, i32 %at, float %x) {
  %y = call float @fetch(i32 %at)
  %same = call float @fetch(i32 %at)
  %one = fcmp oeq float %same, 1.0
  call void @llvm.assume(i1 %one)
  %v = fmul float %x, %y
  %c = call float @llvm.canonicalize.f32(float %v)
  store float %c, ptr addrspace(1) %out
  ret void
}

declare float @fetch(i32) memory(none) nounwind willreturn
declare float @llvm.canonicalize.f32(float)
declare void @llvm.amdgcn.s.setreg(i32, i32)
declare void @llvm.assume(i1)
