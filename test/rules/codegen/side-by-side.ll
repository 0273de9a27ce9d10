; RUN: not amdgpu-fixup --check --codegen --mcpu=gfx90a %s | FileCheck %s --implicit-check-not=error:
; One fault in a function neither hides another nor is blamed on its sound instructions.
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [70000 x i8] poison

; CHECK: .ll:[[@LINE+1]]:27: error: in function 'large': needs more LDS {{.*}} 'tile' (70000 bytes)
define amdgpu_kernel void @large(i32 %i) {
; CHECK: .ll:[[@LINE+1]]:3: error: in function 'large': this alloca {{.*}} stack frame size
  %buffer = alloca [300000 x i8], addrspace(5)
  call void @llvm.lifetime.start.p5(i64 300000, ptr addrspace(5) %buffer)
  %at = getelementptr i8, ptr addrspace(5) %buffer, i32 %i
  store volatile i8 1, ptr addrspace(5) %at
; CHECK: .ll:[[@LINE+1]]:3: error: in function 'large': atomicrmw on variable 'tile' {{.*}} synchronization scope
  %old = atomicrmw add ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 1 syncscope("galaxy") seq_cst
  ret void
}

; CHECK: .ll:[[@LINE+1]]:27: error: in function 'jumps': 'jumps' does not compile for gfx90a (llc: Cannot select: brind)
define amdgpu_kernel void @jumps(i1 %which, double %x, ptr addrspace(1) %out) {
  %to = select i1 %which, ptr blockaddress(@jumps, %work), ptr blockaddress(@jumps, %done)
  indirectbr ptr %to, [label %work, label %done]
work:
; CHECK: .ll:[[@LINE+1]]:3: error: in function 'jumps': llvm.sin.f64 does not compile for gfx90a (llc: Cannot select: fsin)
  %y = call double @llvm.sin.f64(double %x)
  store double %y, ptr addrspace(1) %out
  ret void
done:
  ret void
}

; CHECK: .ll:[[@LINE+1]]:23: error: in function 'pixel': 'pixel' does not compile {{.*}} shaders with HSA
define amdgpu_ps void @pixel(float %x, ptr addrspace(1) %out) {
  %square = fmul float %x, %x
  store float %square, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @tokens(ptr addrspace(1) %out, i32 %x) convergent {
  %all = call token @llvm.experimental.convergence.entry()
; CHECK: .ll:[[@LINE+1]]:3: error: in function 'tokens': llvm.amdgcn.permlanex16.i32 does not compile
  %swapped = call i32 @llvm.amdgcn.permlanex16(i32 %x, i32 %x, i32 0, i32 0, i1 false, i1 false) [ "convergencectrl"(token %all) ]
  store i32 %swapped, ptr addrspace(1) %out
  ret void
}
