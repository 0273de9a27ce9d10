; RUN: golden-rule %s --severity=warning
; Each repair here has work only once an earlier one has run, and one run does it all.
target triple = "amdgcn-amd-amdhsa"

; First a kernel, then one with an alias, then one with a size. Its new cast of a stack slot makes
; a promise false, and its helper inherits the new size.
@entry = alias void (), ptr @entry.body

define internal ptx_kernel void @entry.body() #0 !reqd_work_group_size !0 {
  %slot = alloca i32
  call fastcc void @helper(ptr %slot)
  ret void
}

; First the C convention, which the call then takes. It needs convergent, and the kernel does not.
define internal spir_func void @helper(ptr %slot) {
  call void @llvm.amdgcn.wave.barrier()
  store i32 1, ptr %slot
  ret void
}

declare void @llvm.amdgcn.wave.barrier()

attributes #0 = { nounwind "amdgpu-no-flat-scratch-init" }

!0 = !{i32 64, i32 2, i32 1}
