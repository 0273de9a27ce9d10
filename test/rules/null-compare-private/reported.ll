; RUN: golden-rule %s --null-compare-private
target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(5) %stack, ptr addrspace(3) %lds, <2 x ptr addrspace(3)> %lanes) {
  %a = icmp eq ptr addrspace(5) %stack, null
  %b = icmp ne ptr addrspace(3) null, %lds
  %c = icmp eq <2 x ptr addrspace(3)> %lanes, zeroinitializer
  ret void
}

!llvm.ident = !{!0}
!0 = !{!"rustc version 1.90.0"}
