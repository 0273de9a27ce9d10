; RUN: golden-rule %s --stale-no-attribute --mcpu=gfx90a
target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global i32 poison

; It names no processor, so it gets its kernel's and not that of --mcpu.
define internal void @constant_cast() "amdgpu-no-implicitarg-ptr" "amdgpu-no-queue-ptr" {
  store i32 0, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  ret void
}

define amdgpu_kernel void @old() "target-cpu"="gfx803" "amdgpu-no-queue-ptr" {
  call void @constant_cast()
  call void @llvm.trap()
  ret void
}

; Newer processors have registers for the apertures, but the stack's still has to be set up.
define amdgpu_kernel void @new() "amdgpu-no-flat-scratch-init" "amdgpu-no-implicitarg-ptr" {
  %slot = alloca i32, addrspace(5)
  %flat = addrspacecast ptr addrspace(5) %slot to ptr
  ret void
}

declare void @llvm.trap()
