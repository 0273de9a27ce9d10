; RUN: not amdgpu-fixup --check --codegen --mcpu=gfx90a %s | FileCheck %s --implicit-check-not=error:
; Symbols of every kind, around two faults.
target triple = "amdgcn-amd-amdhsa"

$shared = comdat any

@table = linkonce_odr addrspace(1) global [4 x double] zeroinitializer, comdat($shared)
@tail = alias double, getelementptr (i8, ptr addrspace(1) @table, i32 24)
@tile = internal addrspace(3) global [16 x i32] poison
@row = internal alias i32, ptr addrspace(3) @tile
@dynamic = external addrspace(3) global [0 x i32]
@late = ifunc void (), ptr @shared
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @tail to ptr)], section "llvm.metadata"
@llvm.global_dtors = appending addrspace(1) global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @finish, ptr null }]

define linkonce_odr ptr @shared() comdat {
  ret ptr null
}

define internal void @finish() {
  %x = load double, ptr addrspace(1) @tail
; CHECK: .ll:[[@LINE+1]]:3: error: in function 'finish': llvm.cos.f64 does not compile
  %y = call double @llvm.cos.f64(double %x)
  store double %y, ptr addrspace(1) @table
  ret void
}

; It is deleted, but only after it is inlined.
define i32 @inlined() alwaysinline "target-features"="+gfx10-insts" {
  ret i32 5
}

define amdgpu_kernel void @sound() {
  %five = call i32 @inlined()
  store volatile i32 %five, ptr addrspace(3) @row
  store volatile i32 %five, ptr addrspace(3) @dynamic
  store i32 %five, ptr addrspace(1) @tail
  ret void
}

; CHECK: .ll:[[@LINE+1]]:27: error: in function 'gone': the back end silently deletes 'gone' for gfx90a (llc: +gfx10-insts
define amdgpu_kernel void @gone() "target-features"="+gfx10-insts" {
  ret void
}
