; REQUIRES: llvm22
; RUN: golden-rule %s --call-cc-mismatch
; No call may have this convention, which LLVM 19 lacks.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_gfx_whole_wave void @all_lanes(i1 %active) {
  ret void
}

define void @caller() {
  call void @all_lanes(i1 true)
  ret void
}
