; DEFINE: %{check} = amdgpu-fixup --check --target-header
; RUN: sed s/SPELLING/amdgcn--amdhsa/ %s | %{check}
; RUN: sed s/SPELLING/amdgcn-amd-amdhsa-hcc/ %s | %{check}
; RUN: sed s/SPELLING/amdgcn-amd-amdpal/ %s | %{check}
; RUN: sed s/SPELLING/amdgcn-mesa-mesa3d/ %s | %{check}
; RUN: sed s/SPELLING// %s | %{check}

; Clang would put this triple's parts in order, but llc does not.
; RUN: sed s/SPELLING/amdgcn-amdhsa/ %s | llc -mcpu=gfx90a | not grep .amdhsa_kernel
; RUN: sed s/SPELLING/amdgcn-amdhsa/ %s | not %{check} | FileCheck %s
; CHECK: warning: the triple "amdgcn-amdhsa" {{.*}} [target-header]

; The bitcode reader makes up a layout for a module that has none.
; RUN: sed s/SPELLING/amdgcn-amd-amdhsa/ %s | llvm-as | %{check}
target triple = "SPELLING"

define amdgpu_kernel void @k() {
  ret void
}
