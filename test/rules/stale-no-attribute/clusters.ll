; REQUIRES: llvm22
; RUN: golden-rule %s --stale-no-attribute
; LLVM 19 has no clusters.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" {
  %x = call i32 @llvm.amdgcn.cluster.id.x()
  %y = call i32 @llvm.amdgcn.cluster.id.y()
  ret void
}

declare i32 @llvm.amdgcn.cluster.id.x()
declare i32 @llvm.amdgcn.cluster.id.y()
