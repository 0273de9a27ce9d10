; REQUIRES: llvm19
; RUN: golden-rule %s --propagate-attributes
; Once a kernel is inlined into its caller, its callees run with the caller's sizes. Outside code
; may have any. LLVM 22 refuses such calls.
target triple = "amdgcn-amd-amdhsa"

define internal void @step() {
  ret void
}

define amdgpu_kernel void @inner() "amdgpu-flat-work-group-size"="1,64" {
  call void @step()
  ret void
}

define amdgpu_kernel void @outer() "amdgpu-flat-work-group-size"="1,256" {
  call amdgpu_kernel void @inner()
  ret void
}

define internal void @open_step() {
  ret void
}

define amdgpu_kernel void @open() "amdgpu-flat-work-group-size"="1,64" {
  call void @open_step()
  ret void
}

define void @exported() {
  call amdgpu_kernel void @open()
  ret void
}
