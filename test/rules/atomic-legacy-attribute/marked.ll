; RUN: golden-rule %s --atomic-legacy-attribute
target triple = "amdgcn-amd-amdhsa"

define void @promised(ptr addrspace(1) %global, ptr %flat) "amdgpu-unsafe-fp-atomics"="true" {
  %a = atomicrmw fadd ptr addrspace(1) %global, float 1.0 syncscope("agent") monotonic
  %b = atomicrmw fadd ptr %flat, double 1.0 syncscope("workgroup-one-as") monotonic, align 8
  %c = atomicrmw fmax ptr %flat, float 1.0 syncscope("wavefront") seq_cst
  %d = atomicrmw fadd ptr %flat, <2 x half> zeroinitializer syncscope("agent") monotonic
  ret void
}
