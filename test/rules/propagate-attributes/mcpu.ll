; RUN: golden-rule %s --propagate-attributes --mcpu=gfx900
; --mcpu is for functions with no attribute. So @bare suits @default and not @rdna, and an empty
; attribute suits neither.
target triple = "amdgcn-amd-amdhsa"

define internal void @bare() {
  ret void
}

define internal void @empty() "target-cpu"="" {
  ret void
}

define weak void @overridable() {
  ret void
}

define amdgpu_kernel void @default() {
  call void @bare()
  call void @empty()
  ret void
}

define amdgpu_kernel void @rdna() "target-cpu"="gfx1030" {
  call void @bare()
  call void @overridable()
  ret void
}
