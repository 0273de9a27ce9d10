; RUN: golden-rule %s --lds-initializer
target triple = "amdgcn-amd-amdhsa"

@a = addrspace(3) global [4 x float] undef
@b = addrspace(3) global [2 x i32] [i32 poison, i32 poison]
@sized_at_launch = external addrspace(3) global [0 x i8]
@global = addrspace(1) global i32 0
