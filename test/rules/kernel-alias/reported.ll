; RUN: golden-rule %s --kernel-alias
target triple = "amdgcn-amd-amdhsa"

$grouped = comdat any

@second_name = alias void (), ptr @public
@one = alias void (), ptr @twice
@two = alias void (), ptr @twice
@of_grouped = alias void (), ptr @grouped
; The table must keep naming this body if the linker replaces the alias.
@replaceable = weak alias void (), ptr @listed
@table = addrspace(1) global ptr @listed

define amdgpu_kernel void @public() {
  ret void
}

define internal amdgpu_kernel void @twice() {
  ret void
}

define internal amdgpu_kernel void @grouped() comdat {
  ret void
}

define internal amdgpu_kernel void @listed() {
  ret void
}
