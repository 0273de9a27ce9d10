; RUN: golden-rule %s --call-cc-mismatch
target triple = "amdgcn-amd-amdhsa"

@replaceable_name = weak alias void (), ptr @fast

define fastcc void @fast() {
  ret void
}

define weak fastcc void @replaceable() {
  ret void
}

define amdgpu_kernel void @kernel() {
  ret void
}

define void @caller(ptr %f) {
  call fastcc void @fast()
  call void @replaceable()
  call void @replaceable_name()
  call void @declared()
  call fastcc void %f()
  call void @kernel() ; for kernel-cc to report
  ret void
}

declare fastcc void @declared()
