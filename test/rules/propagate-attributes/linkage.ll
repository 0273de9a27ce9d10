; RUN: golden-rule %s --propagate-attributes
; No public symbol changes. A clone is internal, outside any comdat, and in the same section.
target triple = "amdgcn-amd-amdhsa"

$inline = comdat any

@other_name = alias void (), ptr @aliased
@llvm.used = appending global [1 x ptr] [ptr @used], section "llvm.metadata"

define protected void @exported() #0 section ".text.hot" {
  ret void
}

define linkonce_odr hidden void @inline() unnamed_addr #0 comdat {
  ret void
}

define available_externally void @imported() #0 {
  ret void
}

define internal void @aliased() #0 {
  ret void
}

define internal void @used() #0 {
  ret void
}

declare void @declared() #0

define amdgpu_kernel void @wide() #1 {
  call void @exported()
  call void @inline()
  call void @imported()
  call void @other_name()
  call void @used()
  call void @declared()
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" }
attributes #1 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" }
