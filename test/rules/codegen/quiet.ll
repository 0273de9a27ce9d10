; RUN: golden-rule %s --codegen --mcpu=gfx1100
; RUN: not amdgpu-fixup --check --codegen --mcpu=gfx90a %s | FileCheck %s --implicit-check-not=error:
; Nothing here that gfx1100 cannot compile is run on it. The ISA version is not linked in yet.
target triple = "amdgcn-amd-amdhsa"

@__oclc_ISA_version = external addrspace(4) constant i32
@unused = addrspace(3) global i32 7
@nickname = alias double (double), ptr @library

define double @library(double %x) {
  %y = call double @llvm.cos.f64(double %x)
  ret double %y
}

define amdgpu_kernel void @ignored(double %x) "amdgpu-fixup-ignore"="codegen" {
  %y = call double @library(double %x)
  ret void
}

define amdgpu_kernel void @guarded(ptr addrspace(1) %out, double %x) {
  %isa = load i32, ptr addrspace(4) @__oclc_ISA_version
  %is_old = icmp slt i32 %isa, 10000
  br i1 %is_old, label %old, label %done
old:
; CHECK: .ll:[[@LINE+1]]:3: error: in function 'guarded': llvm.sin.f64 does not compile for gfx90a
  %y = call double @llvm.sin.f64(double %x)
  br label %done
done:
  %z = phi double [ %x, %0 ], [ %y, %old ]
  store double %z, ptr addrspace(1) %out
  ret void
}
