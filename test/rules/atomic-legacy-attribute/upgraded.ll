; RUN: golden-rule %s --atomic-legacy-attribute
target triple = "amdgcn-amd-amdhsa"

; What LLVM 22 makes of the attribute when it reads bitcode.
define void @upgraded(ptr %p) {
  %a = atomicrmw fadd ptr %p, double 1.0 syncscope("agent") monotonic, !amdgpu.no.fine.grained.host.memory !0, !amdgpu.no.remote.memory.access !0
  ret void
}

!0 = !{}
