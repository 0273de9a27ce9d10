; RUN: golden-rule %s --kernel-alias
target triple = "amdgcn-amd-amdhsa"

@saxpy = protected alias void (), ptr @"kernels.saxpy(f32)"
@fallback = weak alias void (), ptr @fallback.body
@table = addrspace(1) global [2 x ptr] [ptr @saxpy, ptr @"kernels.saxpy(f32)"]

define private amdgpu_kernel void @"kernels.saxpy(f32)"() unnamed_addr {
  ret void
}

define internal amdgpu_kernel void @fallback.body() {
  ret void
}
