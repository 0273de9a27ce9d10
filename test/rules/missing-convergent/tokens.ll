; RUN: golden-rule %s --missing-convergent
; The attribute alone would make the call in @controlled invalid.
target triple = "amdgcn-amd-amdhsa"

define void @wait() {
  call void @llvm.amdgcn.s.barrier()
  ret void
}

define void @controlled() convergent {
  %token = call token @llvm.experimental.convergence.entry()
  call void @llvm.amdgcn.s.barrier() [ "convergencectrl"(token %token) ]
  call void @wait()
  ret void
}

declare void @llvm.amdgcn.s.barrier()
declare token @llvm.experimental.convergence.entry()
