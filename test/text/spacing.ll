; RUN: python3 %S/golden-text.py %s --work-group-size --stale-no-attribute
; A new attribute has one space on each side, however tightly the header was written.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @tight()!reqd_work_group_size !0 {
  ret void
}

define amdgpu_kernel void @in_place_of_one() "amdgpu-no-workitem-id-y"!reqd_work_group_size !0 {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

define amdgpu_kernel void @in_place_of_a_group() #0!reqd_work_group_size !0 {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

define amdgpu_kernel void @in_place_of_a_line() nounwind
    "amdgpu-no-workitem-id-y"
    !reqd_work_group_size !0 {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.y()

attributes #0 = { "amdgpu-no-workitem-id-y" }

!0 = !{i32 8, i32 8, i32 1}
