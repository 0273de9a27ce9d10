; RUN: golden-rule %s --codegen
target triple = "amdgcn-amd-amdhsa"

@rows = internal addrspace(3) global [50000 x i8] poison, align 4
@columns = internal addrspace(3) global [20000 x i8] poison, align 4
@handlers = internal addrspace(4) constant [1 x ptr] [ptr @newer]

define internal void @touch(i32 %i) noinline {
  %at = getelementptr i8, ptr addrspace(3) @rows, i32 %i
  store volatile i8 0, ptr addrspace(3) %at
  ret void
}

define amdgpu_kernel void @too_large(i32 %i) "target-cpu"="gfx90a" {
  %at = getelementptr i8, ptr addrspace(3) @columns, i32 %i
  store volatile i8 0, ptr addrspace(3) %at
  call void @touch(i32 %i)
  ret void
}

define internal void @newer() "target-features"="+gfx10-insts" {
  ret void
}

define amdgpu_kernel void @fits(i32 %i) "target-cpu"="gfx90a" {
  call void @touch(i32 %i)
  %at = getelementptr ptr, ptr addrspace(4) @handlers, i32 %i
  %handler = load ptr, ptr addrspace(4) %at
  call void %handler()
  ret void
}
