; RUN: not amdgpu-fixup --check --codegen --mcpu=gfx1100 %s \
; RUN:     | FileCheck %s --implicit-check-not=error:
; llc itself stops at the first of these.
target triple = "amdgcn-amd-amdhsa"

@steps = internal addrspace(5) global [2 x i32] [i32 3, i32 4]

define internal double @wave(double %angle) noinline {
; CHECK: .ll:[[@LINE+1]]:3: error: in function 'wave': llvm.cos.f64 does not compile for gfx1100 (llc: Cannot select: fcos); replace it
  %height = call double @llvm.cos.f64(double %angle)
  ret double %height
}

define amdgpu_kernel void @first(ptr addrspace(1) %out, double %angle, float %x, i32 %i) {
; CHECK: .ll:[[@LINE+1]]:3: error: in function 'first': llvm.amdgcn.mfma.f32.16x16x4f32 does not compile for gfx1100
  %tile = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %x, float %x, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  store volatile <4 x float> %tile, ptr addrspace(1) %out
  %height = call double @wave(double %angle)
; CHECK: .ll:[[@LINE+1]]:3: error: in function 'first': llvm.cos.f64 does not compile
  %again = call double @llvm.cos.f64(double %height)
  store volatile double %again, ptr addrspace(1) %out
; CHECK: .ll:[[@LINE+1]]:3: error: in function 'first': getelementptr on variable 'steps' in address space 5 does not compile
  %at = getelementptr i32, ptr addrspace(5) @steps, i32 %i
  %step = load volatile i32, ptr addrspace(5) %at
  ret void
}

define amdgpu_kernel void @"second, with ' in it"(ptr addrspace(1) %out) {
  %wide = load fp128, ptr addrspace(1) %out
; CHECK: .ll:[[@LINE+1]]:3: error: in function 'second, with ' in it': fdiv on fp128 does not compile
  %ratio = fdiv fp128 0xL00000000000000004000000000000000, %wide
  store fp128 %ratio, ptr addrspace(1) %out
; CHECK: .ll:[[@LINE+1]]:3: error: {{.*}} llvm.nvvm.read.ptx.sreg.ctaid.y does not compile
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  store volatile i32 %block, ptr addrspace(1) %out
; CHECK: .ll:[[@LINE+1]]:3: error: {{.*}} this inline assembly does not compile for gfx1100 (llc: invalid instruction
  call void asm sideeffect "s_no_such_thing", ""()
; CHECK: .ll:[[@LINE+1]]:3: error: {{.*}} this inline assembly does not compile {{.*}} constraint 'Z'); replace
  call void asm sideeffect "; $0", "Z"(i32 %block)
; These two fail alone, but one is folded and the other dead.
  %folded = call double @llvm.sin.f64(double 1.0)
  store volatile double %folded, ptr addrspace(1) %out
  %dead = fmul fp128 %wide, %wide
  ret void
}
