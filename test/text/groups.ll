; RUN: python3 %S/golden-text.py %s --stale-no-attribute --work-group-size
; A group changes in place only if nothing else uses it.
target triple = "amdgcn-amd-amdhsa"

define void @alone() #0 {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

define void @shares() #1 {
  call void @alone() #2
  ret void
}

define void @shares_too() #1 {
  call void @alone() nounwind "amdgpu-no-workitem-id-y" #7
  ret void
}

define void @innocent() #1 {
  ret void
}

define void @defined_twice() #3 {
  call void @alone()
  ret void
}

define amdgpu_kernel void @loses_and_gains()
    "amdgpu-no-workitem-id-y" ; a promise
    = ""
    !reqd_work_group_size !0 {
  call void @alone()
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.y()

attributes #0 = { nounwind "amdgpu-no-workitem-id-y" "note"="amdgpu-no-workitem-id-y" }
attributes #1 = {
  "amdgpu-no-workitem-id-y" ; stale for two of three
  "amdgpu-no-workitem-id-z"
}
attributes #2 = { "amdgpu-no-workitem-id-\79" }
attributes #3 = { "amdgpu-no-workitem-id-y" "note"="first" }
attributes #3 = { "amdgpu-no-workitem-id-y" "note"="second" } ; the one that counts

!0 = !{i32 64, i32 1, i32 1}
