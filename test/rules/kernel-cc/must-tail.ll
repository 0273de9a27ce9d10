; REQUIRES: llvm19
; RUN: golden-rule %s --kernel-cc
; A musttail call needs its caller's convention. LLVM 22 makes this module invalid as it reads it.
target triple = "amdgcn-amd-amdhsa"

define void @entry() {
  musttail call void @body()
  ret void
}

declare void @body()

!nvvm.annotations = !{!0}
!0 = !{ptr @entry, !"kernel", i32 1}
