; RUN: amdgpu-fixup %s | llc -mcpu=gfx900 | FileCheck %s
; Built for 1024 work-items, a function has 64 VGPRs on gfx900 and spills these 96 values. Its clone
; for 256 has room. The original stays for outside callers.
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: {{^}}hungry:
; CHECK: ; ScratchSize: {{[1-9]}}
; CHECK-LABEL: {{^}}hungry.clone:
; CHECK-NOT: Spill
; CHECK: ; ScratchSize: 0
define void @hungry(ptr addrspace(1) %data) noinline #0 {
  %v0 = load volatile <32 x i32>, ptr addrspace(1) %data
  %v1 = load volatile <32 x i32>, ptr addrspace(1) %data
  %v2 = load volatile <32 x i32>, ptr addrspace(1) %data
  store volatile <32 x i32> %v0, ptr addrspace(1) %data
  store volatile <32 x i32> %v1, ptr addrspace(1) %data
  store volatile <32 x i32> %v2, ptr addrspace(1) %data
  ret void
}

; CHECK-LABEL: {{^}}kernel:
; CHECK: hungry.clone@rel32
define amdgpu_kernel void @kernel(ptr addrspace(1) %data) #0 "amdgpu-flat-work-group-size"="1,256" {
  call void @hungry(ptr addrspace(1) %data)
  ret void
}

attributes #0 = { nounwind "target-cpu"="gfx900" }
