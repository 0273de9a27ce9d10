; RUN: golden-rule %s --kernel-cc
; LLVM 22 turns an annotated function into ptx_kernel as it reads, so the annotation must go too.
target triple = "amdgcn-amd-amdhsa"

define void @entry() {
  ret void
}

define void @switched_off() {
  ret void
}

!nvvm.annotations = !{!0, !1}
!0 = !{ptr @entry, !"kernel", i32 1}
!1 = !{ptr @switched_off, !"kernel", i32 0}
