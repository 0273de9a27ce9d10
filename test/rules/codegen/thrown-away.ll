; RUN: not amdgpu-fixup --check --codegen --mcpu=gfx908 %s | FileCheck %s --implicit-check-not=error:
; One real fault must not drag in the operations like it that llc drops or folds.
target triple = "amdgcn-amd-amdhsa"

@__oclc_ISA_version = external addrspace(4) constant i32

define internal double @maybe_wave(i1 %wanted, double %x) alwaysinline {
  %wave = call double @llvm.sin.f64(double %x)
  %result = select i1 %wanted, double %wave, double %x
  ret double %result
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, double %x, fp128 %wide) {
  %inner = call double @llvm.cos.f64(double %x)
  %unused = call double @llvm.cos.f64(double %inner)

  %isa = load i32, ptr addrspace(4) @__oclc_ISA_version
  %is_new = icmp sge i32 %isa, 11000
  %for_new = call double @llvm.cos.f64(double %x)
  %chosen = select i1 %is_new, double %for_new, double %x

  %plain = call double @maybe_wave(i1 false, double %chosen)
; CHECK: .ll:[[@LINE+1]]:3: error: in function 'k': llvm.cos.f64 does not compile
  %kept = call double @llvm.cos.f64(double %plain)
  store double %kept, ptr addrspace(1) %out

  %once = fmul fp128 %wide, 0xL00000000000000003FFF000000000000
; CHECK: .ll:[[@LINE+1]]:3: error: in function 'k': fmul on fp128 does not compile
  %thrice = fmul fp128 %once, 0xL00000000000000004000800000000000
  store volatile fp128 %thrice, ptr addrspace(1) %out
  ret void
}
