; RUN: golden-rule %s --kernel-cc
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @inner() {
  ret void
}

define amdgpu_kernel void @outer() {
  call void @inner()
  ret void
}
