; RUN: golden-rule %s --addrspacecast-invalid
; RUN: llc -O0 -mcpu=gfx90a %s -o /dev/null
target triple = "amdgcn-amd-amdhsa"

define void @f(ptr addrspace(3) %lds, ptr addrspace(1) %global, ptr addrspace(8) %buffer) {
  %flat = addrspacecast ptr addrspace(3) %lds to ptr
  %stack = addrspacecast ptr %flat to ptr addrspace(5)
  %a = load i32, ptr addrspace(5) %stack
  %constant = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  %short = addrspacecast ptr addrspace(4) %constant to ptr addrspace(6)
  %b = load i32, ptr addrspace(6) %short
  %fat = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %c = load i32, ptr addrspace(7) %fat
  %unused = addrspacecast ptr addrspace(1) %global to ptr addrspace(3)
  ret void
}
