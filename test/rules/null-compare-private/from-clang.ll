; RUN: golden-rule %s --null-compare-private
target triple = "amdgcn-amd-amdhsa"

define i1 @is_first(ptr addrspace(3) %p) {
  %first = icmp eq ptr addrspace(3) %p, null
  ret i1 %first
}

!llvm.ident = !{!0, !1}
!0 = !{!"another tool"}
!1 = !{!"AMD clang version 19.0.0"}
