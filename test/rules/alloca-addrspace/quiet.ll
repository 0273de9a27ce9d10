; RUN: golden-rule %s --alloca-addrspace
target triple = "amdgcn-amd-amdhsa"

define ptr @f() {
  %slot = alloca i32, addrspace(5)
  %flat = addrspacecast ptr addrspace(5) %slot to ptr
  ret ptr %flat
}
