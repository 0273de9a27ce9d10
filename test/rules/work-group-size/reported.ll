; RUN: golden-rule %s --work-group-size
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @above() "amdgpu-flat-work-group-size"="1, 255" !reqd_work_group_size !0 {
  ret void
}

define amdgpu_kernel void @below() "amdgpu-flat-work-group-size"="257,512" !reqd_work_group_size !0 {
  ret void
}

define amdgpu_kernel void @too_large() !reqd_work_group_size !1 {
  ret void
}

define amdgpu_kernel void @misspelt() "amdgpu-flat-workgroup-size"="1,64" "amdgpu_waves_per_eu"="2" {
  ret void
}

define amdgpu_kernel void @retired() "amdgpu-max-work-group-size"="64" {
  ret void
}

!0 = !{i32 16, i32 16, i32 1}
!1 = !{i32 1025, i32 1, i32 1}
