; RUN: golden-rule %s --propagate-attributes
; A mode defines the callee's results, so it is never written. A dynamic one suits every kernel.
target triple = "amdgcn-amd-amdhsa"

define internal void @keeps() {
  ret void
}

define internal void @adapts() "denormal-fp-math"="dynamic" {
  call void @keeps()
  ret void
}

define internal void @no_ieee() #0 "amdgpu-ieee"="false" {
  ret void
}

define amdgpu_kernel void @flushes() #0 {
  call void @adapts()
  call void @no_ieee()
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
