; RUN: golden-rule %s --undefined-symbol --linked --allow-undefined=loader_*
target triple = "amdgcn-amd-amdhsa"

@__oclc_daz_opt = external addrspace(4) constant i8
@callbacks = addrspace(1) constant [1 x ptr] [ptr @on_done]

define internal float @helper(float %x) {
  %a = call float @__ocml_tan_f32(float %x)
  %b = call float @erff(float %a)
  %again = call float @erff(float %b)
  ret float %again
}

define amdgpu_kernel void @k() {
  %x = call float @helper(float 1.0)
  %id = call i64 @__ockl_get_local_id(i32 0)
  %daz = load i8, ptr addrspace(4) @__oclc_daz_opt
  %callback = load ptr, ptr addrspace(1) @callbacks
  call void @loader_log()
  ret void
}

; A symbol draws one finding, however many kernels reach it.
define amdgpu_kernel void @second() {
  %x = call float @erff(float 1.0)
  ret void
}

declare float @__ocml_tan_f32(float)
declare i64 @__ockl_get_local_id(i32)
declare float @erff(float)
declare void @on_done()
declare void @loader_log()
