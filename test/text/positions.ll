; A finding points at its place in the input, whatever the rules did before it was made. Columns
; count characters.
; DEFINE: %{flags} = --check --fold-canonicalize --dpp-poison --alloca-addrspace \
; DEFINE:   --lds-initializer --missing-convergent --kernel-alias --work-group-size
; DEFINE: %{check} = FileCheck %s --implicit-check-not='{{^<stdin>}}'
; RUN: not amdgpu-fixup %{flags} < %s | %{check}
; RUN: (printf '\357\273\277'; sed 's/$/\r/' %s) | not amdgpu-fixup %{flags} | %{check}
; The reprinted module has no declaration of the call that is gone.
; RUN: amdgpu-fixup --alloca-addrspace --fold-canonicalize --reprint -v < %s 2>&1 > /dev/null \
; RUN:   | FileCheck %s --check-prefix=GONE
target triple = "amdgcn-amd-amdhsa"

; CHECK: {{^}}<stdin>:[[#@LINE+1]]:21: {{.*}}[lds-initializer]
@"é" = global i32 0 @shared = addrspace(3) global i32 1

declare i32 @llvm.amdgcn.atomic.inc.i32.p0(ptr, i32, i32, i32, i1)

; CHECK: {{^}}<stdin>:[[#@LINE+2]]:3: {{.*}}[missing-convergent]
define { i32 }
  @f(i32 %x) {
  ; CHECK: {{^}}<stdin>:[[#@LINE+1]]:33: {{.*}}[alloca-addrspace]
  %"€" = sitofp i32 %x to float %slot = alloca i32
  %n = call i32 @llvm.amdgcn.atomic.inc.i32.p0(ptr %slot, i32 1, i32 2, i32 0, i1 false)
  ; CHECK: {{^}}<stdin>:[[#@LINE+2]]:2: {{.*}}[fold-canonicalize]
  ; GONE: {{^}}<stdin>:[[#@LINE+1]]:2: {{.*}}[fold-canonicalize]
	%c = call float
    @llvm.canonicalize.f32(float %"€")
  ; CHECK: {{^}}<stdin>:[[#@LINE+1]]:3: {{.*}}[dpp-poison]
  tail call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %n, i32 1, i32 1, i32 1, i1 false)
  ret { i32 } poison
}

@public = alias void (), ptr @private
; CHECK: {{^}}<stdin>:[[#@LINE+2]]:36: {{.*}}[kernel-alias]
; CHECK: {{^}}<stdin>:[[#@LINE+1]]:36: {{.*}}[work-group-size]
define internal amdgpu_kernel void @private() !reqd_work_group_size !{i32 64, i32 1, i32 1} {
  ret void
}
