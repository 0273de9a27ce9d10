; RUN: golden-rule %s --oclc-constants --mcpu=gfx1100
target triple = "amdgcn-amd-amdhsa"

@__oclc_ISA_version = linkonce_odr addrspace(4) constant i32 9010
@__oclc_wavefrontsize64 = linkonce_odr addrspace(4) constant i8 1
@__oclc_ABI_version = linkonce_odr addrspace(4) constant i32 500

define internal i32 @library() {
  %isa = load i32, ptr addrspacecast (ptr addrspace(4) @__oclc_ISA_version to ptr)
  ret i32 %isa
}

define amdgpu_kernel void @reads_no_isa() {
  ret void
}

define amdgpu_kernel void @k() {
  %isa = call i32 @library()
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 400}
