; RUN: golden-rule %s --barrier-no-fence
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global i32 poison

define internal void @exchange() convergent {
  store i32 1, ptr addrspace(3) @tile
  call void @llvm.amdgcn.s.barrier()
  %x = load i32, ptr addrspace(3) @tile
  ret void
}

define amdgpu_kernel void @fence() {
  fence syncscope("workgroup") release
  call void @exchange()
  ret void
}

define amdgpu_kernel void @wait() {
  call void @llvm.amdgcn.s.waitcnt(i32 0)
  call void @exchange()
  ret void
}

define amdgpu_kernel void @ordered_atomic() {
  %x = atomicrmw add ptr addrspace(3) @tile, i32 1 acq_rel
  call void @exchange()
  ret void
}

define amdgpu_kernel void @assembly() {
  call void asm sideeffect "s_waitcnt lgkmcnt(0)", ""()
  call void @exchange()
  ret void
}

define amdgpu_kernel void @unknown_callee() {
  call void @elsewhere()
  call void @exchange()
  ret void
}

define amdgpu_kernel void @one_wave_anywhere() "amdgpu-flat-work-group-size"="1,32" {
  call void @exchange()
  ret void
}

define amdgpu_kernel void @one_required_wave() "target-cpu"="gfx942" !reqd_work_group_size !0 {
  call void @exchange()
  ret void
}

define amdgpu_kernel void @no_lds_store(ptr %unknown) {
  store i32 1, ptr %unknown
  call void @llvm.amdgcn.s.barrier()
  %x = load i32, ptr addrspace(3) @tile
  ret void
}

declare void @elsewhere()
declare void @llvm.amdgcn.s.barrier()
declare void @llvm.amdgcn.s.waitcnt(i32)

!0 = !{i32 8, i32 8, i32 1}
