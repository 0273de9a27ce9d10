; RUN: golden-rule %s --kernel-alias
target triple = "amdgcn-amd-amdhsa"

@of_function = alias void (), ptr @function
@not_exported = internal alias void (), ptr @kernel

define internal void @function() {
  ret void
}

define amdgpu_kernel void @kernel() {
  ret void
}
