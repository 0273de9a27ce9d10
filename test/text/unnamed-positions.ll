; RUN: not amdgpu-fixup --check --lds-initializer < %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

@0 = alias i32, ptr @named
@named = global i32 0
@1 = addrspace(3) global i32 poison
; CHECK: {{^}}<stdin>:[[#@LINE+1]]:1: {{.*}}[lds-initializer]
@5 = addrspace(3) global i32 5
; CHECK: {{^}}<stdin>:[[#@LINE+1]]:1: {{.*}}[lds-initializer]
@"" = addrspace(3) global i32 6
