; RUN: golden-rule %s --call-cc-mismatch
; With the callee's convention, neither call would be valid.
target triple = "amdgcn-amd-amdhsa"

define fastcc void @fast() {
  ret void
}

define amdgpu_cs void @shader() {
  ret void
}

define void @caller() {
  call void @shader()
  musttail call void @fast()
  ret void
}
