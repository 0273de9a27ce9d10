; RUN: golden-rule %s --atomic-legacy-attribute
target triple = "amdgcn-amd-amdhsa"

define void @outside_the_promise(ptr %p, ptr addrspace(3) %lds) "amdgpu-unsafe-fp-atomics"="true" {
  %system = atomicrmw fadd ptr %p, float 1.0 monotonic
  %system.too = atomicrmw fadd ptr %p, float 1.0 syncscope("one-as") monotonic
  %integer = atomicrmw xor ptr %p, i32 1 syncscope("agent") monotonic
  %exchange = atomicrmw xchg ptr %p, float 1.0 syncscope("agent") monotonic
  %local = atomicrmw fadd ptr addrspace(3) %lds, float 1.0 syncscope("agent") monotonic
  %restated = atomicrmw fadd ptr %p, float 1.0 syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0
  ret void
}

define void @no_promise(ptr %p) "amdgpu-unsafe-fp-atomics"="false" {
  %plain = atomicrmw fadd ptr %p, float 1.0 syncscope("agent") monotonic
  %half.of.one = atomicrmw fadd ptr %p, float 1.0 syncscope("agent") monotonic, !amdgpu.no.remote.memory.access !0
  ret void
}

!0 = !{}
