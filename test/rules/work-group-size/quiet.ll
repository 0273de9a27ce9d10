; RUN: golden-rule %s --work-group-size
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @wider() "amdgpu-flat-work-group-size"="1, 256" !reqd_work_group_size !0 {
  ret void
}

define amdgpu_kernel void @known_names() "amdgpu-waves-per-eu"="2" "uniform-work-group-size"="true" "amdgpu-num-vgpr"="64" {
  ret void
}

define void @no_kernel() !reqd_work_group_size !0 {
  ret void
}

define amdgpu_kernel void @zero() !reqd_work_group_size !1 {
  ret void
}

define amdgpu_kernel void @malformed() !reqd_work_group_size !2 {
  ret void
}

!0 = !{i32 256, i32 1, i32 1}
!1 = !{i32 0, i32 1, i32 1}
!2 = !{i32 8, null, !"8"}
