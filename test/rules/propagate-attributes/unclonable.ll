; RUN: golden-rule %s --propagate-attributes
; A block address or an assembly label allows an edit in place but no clone. @between suits its
; kernel, so the fault is its callee's.
target triple = "amdgcn-amd-amdhsa"

@target = addrspace(1) global ptr blockaddress(@jumps, %there)

define void @jumps() #0 {
  br label %there
there:
  ret void
}

define void @labelled() #0 {
  call void asm sideeffect "spin: s_branch spin", ""()
  ret void
}

define internal void @labelled_local() #0 {
  call void asm sideeffect "wait: s_branch wait", ""()
  ret void
}

define internal void @beyond() #0 {
  ret void
}

define void @between() #1 {
  call void asm sideeffect "idle: s_branch idle", ""()
  call void @beyond()
  ret void
}

define amdgpu_kernel void @wide() #1 {
  call void @jumps()
  call void @labelled()
  call void @labelled_local()
  call void @between()
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" }
attributes #1 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" }
