; RUN: python3 %S/golden-text.py %s --dpp-poison --fold-canonicalize
; Each use takes its own new value, and a constant keeps the input's spelling.
target triple = "amdgcn-amd-amdhsa"

declare float @llvm.canonicalize.f32(float)
declare <2 x half> @llvm.canonicalize.v2f16(<2 x half>)
declare ptr addrspace(1) @llvm.amdgcn.update.dpp.p1(ptr addrspace(1), ptr addrspace(1), i32, i32, i32, i1)
declare ptr @llvm.amdgcn.update.dpp.p0(ptr, ptr, i32, i32, i32, i1)

; The address is frozen, and the value that goes to global memory is not.
define void @one_of_two(ptr addrspace(1) %x) {
  %r = call ptr addrspace(1) @llvm.amdgcn.update.dpp.p1(ptr addrspace(1) undef, ptr addrspace(1) %x, i32 1, i32 1, i32 1, i1 false)
  store ptr addrspace(1) %r, ptr addrspace(1) %r
  ret void
}

define void @callee_and_bundle(ptr %x) {
  %r = call ptr @llvm.amdgcn.update.dpp.p0(ptr undef, ptr %x, i32 1, i32 1, i32 1, i1 false)
  call void %r(ptr %x, ptr %r) [ "note"(ptr %r) ]
  ret void
}

define void @constants(ptr %p) {
  %a = call float @llvm.canonicalize.f32(float 1.5)
  %b = call <2 x half> @llvm.canonicalize.v2f16(<2 x half> <half 1.0, half 0xH4000>)
  store float %a, ptr %p
  store <2 x half> %b, ptr %p
  ret void
}
