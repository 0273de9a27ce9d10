; RUN: golden-rule %s --barrier-no-fence --mcpu=gfx942
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [128 x i32] poison

define internal void @synchronize() convergent {
  call void @llvm.amdgcn.s.barrier()
  ret void
}

define amdgpu_kernel void @through_callee(ptr addrspace(3) %other) {
  store i32 1, ptr addrspace(3) @tile
  call void @synchronize()
  %x = load i32, ptr addrspace(3) %other
  ret void
}

; Numba and Rust index a flat pointer to the variable.
define amdgpu_kernel void @flat(i64 %i) {
  %mine = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 %i
  store i32 1, ptr %mine
  call void @llvm.amdgcn.s.barrier()
  %x = load i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  ret void
}

define amdgpu_kernel void @copies(ptr addrspace(1) %out) {
  call void @llvm.memset.p3.i32(ptr addrspace(3) @tile, i8 0, i32 16, i1 false)
  call void @llvm.amdgcn.s.barrier()
  call void @llvm.memcpy.p1.p3.i32(ptr addrspace(1) %out, ptr addrspace(3) @tile, i32 16, i1 false)
  ret void
}

define amdgpu_kernel void @two_small_waves(ptr addrspace(3) %other) "target-cpu"="gfx1200" "amdgpu-flat-work-group-size"="1,64" {
  store i32 1, ptr addrspace(3) @tile
  call void @llvm.amdgcn.s.barrier.signal(i32 -1)
  call void @llvm.amdgcn.s.barrier.wait(i16 -1)
  %x = load i32, ptr addrspace(3) %other
  ret void
}

declare void @llvm.amdgcn.s.barrier()
declare void @llvm.amdgcn.s.barrier.signal(i32)
declare void @llvm.amdgcn.s.barrier.wait(i16)
declare void @llvm.memset.p3.i32(ptr addrspace(3), i8, i32, i1)
declare void @llvm.memcpy.p1.p3.i32(ptr addrspace(1), ptr addrspace(3), i32, i1)
