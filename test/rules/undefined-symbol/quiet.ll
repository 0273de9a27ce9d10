; RUN: golden-rule %s --undefined-symbol --linked
target triple = "amdgcn-amd-amdhsa"

@sized_at_launch = external addrspace(3) global [0 x i8]
@__init_array_start = external addrspace(1) constant [0 x ptr]
@__stop_records = external addrspace(1) constant i8
@format = addrspace(4) constant [3 x i8] c"hi\00"

define amdgpu_kernel void @k() {
  store i8 0, ptr addrspace(3) @sized_at_launch
  %constructor = load ptr, ptr addrspace(1) @__init_array_start
  %last = load i8, ptr addrspace(1) @__stop_records
  %count = call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @format)
  call void @optional()
  ret void
}

define internal void @unreached() {
  call void @missing()
  ret void
}

declare i32 @printf(ptr addrspace(4), ...)
declare extern_weak void @optional()
declare void @missing()
declare void @llvm.unused()
