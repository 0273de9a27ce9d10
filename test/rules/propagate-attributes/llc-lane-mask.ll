; RUN: llc -mcpu=gfx1030 < %s | FileCheck %s --check-prefix=BEFORE
; RUN: amdgpu-fixup %s | llc -mcpu=gfx1030 \
; RUN:   | FileCheck %s --check-prefix=AFTER --implicit-check-not=exec_lo
; Under a wave64 kernel, a callee's branch has to mask all 64 lanes.
target triple = "amdgcn-amd-amdhsa"

; BEFORE-LABEL: {{^}}store_if_odd:
; BEFORE: s_or_b32 exec_lo, exec_lo,
; AFTER-LABEL: {{^}}store_if_odd:
; AFTER: s_or_b64 exec, exec,
define internal void @store_if_odd(ptr addrspace(1) %out, i32 %lane) noinline "target-cpu"="gfx1030" {
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %store, label %end
store:
  store i32 %lane, ptr addrspace(1) %out
  br label %end
end:
  ret void
}

define amdgpu_kernel void @wide(ptr addrspace(1) %out) "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  call void @store_if_odd(ptr addrspace(1) %out, i32 %lane)
  ret void
}
