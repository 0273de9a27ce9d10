; RUN: golden %S/no-processor.out amdgpu-fixup --codegen cannot-ask.ll
; RUN: golden %S/unknown-processor.out amdgpu-fixup --codegen --llc=llc --mcpu=gfx9999 cannot-ask.ll
; RUN: golden %S/missing-llc.out amdgpu-fixup --codegen --llc=./llc --mcpu=gfx90a cannot-ask.ll
; RUN: golden %S/not-llc.out amdgpu-fixup --codegen --llc=false --mcpu=gfx90a cannot-ask.ll
; RUN: golden %S/silent-llc.out amdgpu-fixup --codegen --llc=true --mcpu=gfx90a cannot-ask.ll
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() {
  ret void
}
