; RUN: golden-rule %s --call-cc-mismatch
target triple = "amdgcn-amd-amdhsa"

@other_name = internal alias float (float), ptr @fast

define internal fastcc float @fast(float %x) {
  ret float %x
}

define linkonce_odr void @plain() {
  ret void
}

define amdgpu_gfx void @graphics() {
  ret void
}

define void @caller() {
  %a = tail call nnan float @fast(float 1.0)
  %b = call coldcc float @other_name(float %a)
  call fastcc void @plain()
  call cc 75 void @plain()
  call void @graphics()
  ret void
}
