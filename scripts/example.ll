target triple = "amdgcn-amd-amdhsa"

; llc would compile this for wave32, the default of gfx1030, under a wave64 kernel.
define internal float @neighbour(float %x) convergent noinline {
  ; A sum is canonical already.
  %sum = fadd float %x, 0.5
  %clean = call float @llvm.canonicalize.f32(float %sum)
  ; No lane can return the first operand.
  %moved = call float @llvm.amdgcn.update.dpp.f32(float undef, float %clean, i32 273, i32 15, i32 15, i1 true)
  ret float %moved
}

define amdgpu_kernel void @shift(ptr addrspace(1) %out, float %x) #0 {
  %y = call float @neighbour(float %x)
  store float %y, ptr addrspace(1) %out
  ret void
}

declare float @llvm.canonicalize.f32(float)
declare float @llvm.amdgcn.update.dpp.f32(float, float, i32, i32, i32, i1)

attributes #0 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" }
