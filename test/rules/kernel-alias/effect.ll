; RUN: llc -mcpu=gfx90a -filetype=obj < %s | llvm-nm - | FileCheck %s --check-prefix=BEFORE --implicit-check-not=scale.kd
; RUN: amdgpu-fixup --kernel-alias %s | llc -mcpu=gfx90a -filetype=obj | llvm-nm - | FileCheck %s --check-prefix=AFTER
; BEFORE: T scale{{$}}
; AFTER: R scale.kd
target triple = "amdgcn-amd-amdhsa"

@scale = alias void (), ptr @main.body

define internal amdgpu_kernel void @main.body() {
  ret void
}
