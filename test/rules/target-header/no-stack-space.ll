; RUN: golden-rule %s --target-header
target datalayout = "e-p:64:64-p3:32:32-p5:32:32-i64:64"
target triple = "amdgcn-amd-amdhsa"
