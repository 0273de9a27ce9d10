; LLVM 19 still honours the attribute, so only LLVM 22 shows the loop.
; RUN: %if llvm22 %{ llc -mcpu=gfx90a < %s | FileCheck %s --check-prefix=BEFORE %}
; RUN: amdgpu-fixup --atomic-legacy-attribute %s | llc -mcpu=gfx90a | FileCheck %s --check-prefix=AFTER --implicit-check-not=cmpswap
; RUN: llvm-as < %s | amdgpu-fixup --atomic-legacy-attribute | llc -mcpu=gfx90a | FileCheck %s --check-prefix=AFTER --implicit-check-not=cmpswap
; BEFORE: global_atomic_cmpswap
; AFTER: global_atomic_add_f32
target triple = "amdgcn-amd-amdhsa"

define void @accumulate(ptr addrspace(1) %sum, float %x) "amdgpu-unsafe-fp-atomics"="true" {
  %old = atomicrmw fadd ptr addrspace(1) %sum, float %x syncscope("agent") monotonic
  ret void
}
