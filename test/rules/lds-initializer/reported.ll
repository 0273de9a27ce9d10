; RUN: golden-rule %s --lds-initializer
; RUN: not llc -mcpu=gfx90a %s -o /dev/null 2>&1 | FileCheck %s
; CHECK: zeroed: unsupported initializer
; CHECK: partly: unsupported initializer
target triple = "amdgcn-amd-amdhsa"

@zeroed = addrspace(3) global [4 x float] zeroinitializer
@partly = addrspace(3) constant { i32, i32 } { i32 poison, i32 1 }
