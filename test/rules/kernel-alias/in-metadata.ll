; RUN: golden-rule %s --kernel-alias
; Only metadata keeps these constants once the table names the kernel.
target triple = "amdgcn-amd-amdhsa"

@fill = alias void (), ptr @body
@table = addrspace(1) constant [1 x ptr] [ptr @fill]

define internal amdgpu_kernel void @body() {
  ret void
}

!kernels = !{!0, !1}
!0 = !{[1 x ptr] [ptr @fill]}
!1 = !{i64 ptrtoint (ptr @fill to i64)}
