; RUN: golden-rule %s --work-group-size
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @bare() !reqd_work_group_size !0 {
  ret void
}

define spir_kernel void @shares_group() #0 !reqd_work_group_size !1 {
  ret void
}

define amdgpu_kernel void @size_unknown() #0 {
  ret void
}

attributes #0 = { nounwind }

!0 = !{i32 4, i32 8, i32 3}
!1 = !{i64 1024, i64 1, i64 1}
