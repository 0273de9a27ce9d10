; RUN: golden-rule %s --fold-canonicalize --propagate-attributes --linked
; RUN: golden %S/clones.reasons amdgpu-fixup --fold-canonicalize --propagate-attributes --linked -v clones.ll -o /dev/null
; A clone is judged by its own callers and processor.
target triple = "amdgcn-amd-amdhsa"

define internal float @smaller(float %x, float %y) #0 {
  %v = call float @llvm.minnum.f32(float %x, float %y)
  %c = call float @llvm.canonicalize.f32(float %v)
  ret float %c
}

define amdgpu_kernel void @on_gfx803(ptr addrspace(1) %out, float %x, float %y) #0 "target-cpu"="gfx803" {
  %r = call float @smaller(float %x, float %y)
  store float %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @on_gfx900(ptr addrspace(1) %out, float %x, float %y) #0 "target-cpu"="gfx900" {
  %r = call float @smaller(float %x, float %y)
  store float %r, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }

declare float @llvm.canonicalize.f32(float)
declare float @llvm.minnum.f32(float, float)
