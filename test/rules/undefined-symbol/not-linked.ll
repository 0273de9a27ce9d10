; RUN: golden-rule %s --undefined-symbol
; A library may yet define the first, but none can define the second.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() {
  %a = call float @__ocml_tan_f32(float 1.0)
  %b = call float @llvm.amdgcn.no.such.thing(float %a)
  ret void
}

declare float @__ocml_tan_f32(float)
declare float @llvm.amdgcn.no.such.thing(float)
