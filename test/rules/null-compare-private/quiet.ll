; RUN: golden-rule %s --null-compare-private
target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(5) %stack, ptr addrspace(1) %global, ptr %flat) {
  %true.null = icmp eq ptr addrspace(5) %stack, addrspacecast (ptr null to ptr addrspace(5))
  %offset.test = icmp ugt ptr addrspace(5) %stack, null
  %a = icmp eq ptr addrspace(1) %global, null
  %b = icmp eq ptr %flat, null
  ret void
}
