; RUN: golden-rule %s --kernel-cc
target triple = "amdgcn-amd-amdhsa"

@llvm.used = appending global [1 x ptr] [ptr @from_cuda]

define ptx_kernel void @from_cuda(ptr addrspace(1) %out) {
  %x = call spir_func i32 @from_spir(i32 1)
  tail call ptx_device void @device()
  ret void
}

define internal spir_func i32 @from_spir(i32 %x) {
  ret i32 %x
}

define private ptx_device void @device() {
  ret void
}
