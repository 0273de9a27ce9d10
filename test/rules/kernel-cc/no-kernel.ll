; RUN: golden-rule %s --kernel-cc
; As amdgpu_kernel, none of these would be valid.
target triple = "amdgcn-amd-amdhsa"

define ptx_kernel void @called() {
  ret void
}

define ptx_kernel void @by_value(ptr addrspace(5) byval(i64) %argument) {
  call void @called()
  ret void
}

define ptx_kernel i32 @with_result() {
  ret i32 0
}
