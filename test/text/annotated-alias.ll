; RUN: python3 %S/golden-text.py %s --kernel-cc --kernel-alias
; REQUIRES: llvm22
; LLVM 22 drops the annotation as it reads. Left in the text, it would make the kernel a ptx_kernel.
target triple = "amdgcn-amd-amdhsa"

@fill = alias void (), ptr @impl

define internal amdgpu_kernel void @impl() {
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{ptr @fill, !"kernel", i32 1}
