; RUN: golden-rule %s --linked --mcpu=gfx90a
; Only the functions named heeds_* draw findings or change.
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global i32 poison
@exported = alias void (), ptr @aliased

define ptx_kernel void @foreign() "amdgpu-fixup-ignore"="kernel-cc" {
  ret void
}

define internal amdgpu_kernel void @aliased() "amdgpu-fixup-ignore"="kernel-alias, work-group-size" !reqd_work_group_size !0 {
  ret void
}

define void @many(ptr addrspace(1) %p, ptr addrspace(3) %lds) #0 {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  call fastcc void @heeds_other_name(ptr addrspace(3) %lds)
  %sum = atomicrmw fadd ptr addrspace(1) %p, float 1.0 syncscope("agent") monotonic
  %none = icmp eq ptr addrspace(3) %lds, null
  %cast = addrspacecast ptr addrspace(1) %p to ptr addrspace(3)
  store i32 0, ptr addrspace(3) %cast
  ret void
}

; A name must match whole.
define void @heeds_other_name(ptr addrspace(3) %lds) "amdgpu-fixup-ignore"="null-compare,kernel-cc" {
  %none = icmp eq ptr addrspace(3) %lds, null
  ret void
}

; What is excused here is not held against the caller.
define void @bare_barrier() "amdgpu-fixup-ignore"="barrier-no-fence,missing-convergent,propagate-attributes" {
  store i32 1, ptr addrspace(3) @tile
  call void @llvm.amdgcn.s.barrier()
  %x = load i32, ptr addrspace(3) @tile
  ret void
}

; But a callee answers for itself.
define amdgpu_kernel void @caller() "amdgpu-fixup-ignore"="undefined-symbol" {
  call void @bare_barrier()
  call void @excused()
  call void @missing()
  call void @heeds_undefined()
  ret void
}

define void @heeds_undefined() "amdgpu-fixup-ignore"="propagate-attributes" {
  call void @missing()
  ret void
}

declare void @excused()
declare void @missing()
declare i32 @llvm.amdgcn.workitem.id.y()
declare void @llvm.amdgcn.s.barrier()

attributes #0 = { "amdgpu-fixup-ignore"="stale-no-attribute,call-cc-mismatch,atomic-legacy-attribute,null-compare-private,addrspacecast-invalid" "amdgpu-no-workitem-id-y" "amdgpu-unsafe-fp-atomics"="true" }

!0 = !{i32 64, i32 1, i32 1}
