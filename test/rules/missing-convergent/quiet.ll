; RUN: golden-rule %s --missing-convergent
target triple = "amdgcn-amd-amdhsa"

; Much of ocml.bc is like this: marked just in case, with nothing in it that crosses lanes.
define internal float @library_square(float %x) convergent {
  %y = call float @library_product(float %x, float %x) convergent
  ret float %y
}

define internal float @library_product(float %x, float %y) convergent {
  %z = fmul float %x, %y
  ret float %z
}

define float @user(float %x) {
  %y = call float @library_square(float %x) convergent
  ret float %y
}

define void @nothing_known(ptr %f) {
  call void %f()
  call void @elsewhere()
  ret void
}

define amdgpu_kernel void @kernel() {
  call void @llvm.amdgcn.s.barrier()
  ret void
}

define amdgpu_cs void @shader() {
  call void @llvm.amdgcn.s.barrier()
  ret void
}

declare void @elsewhere()
declare void @llvm.amdgcn.s.barrier()
