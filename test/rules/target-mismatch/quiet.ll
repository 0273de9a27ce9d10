; RUN: golden-rule %s --target-mismatch
; No fault: unreached, guarded, declared, opted out, or open to the processor that llc will get.
target triple = "amdgcn-amd-amdhsa"

define internal void @wide() "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  ret void
}

define void @library() "target-cpu"="gfx1030" {
  call void @wide()
  ret void
}

define internal void @bare() {
  ret void
}

define internal void @opted_out() "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" "amdgpu-fixup-ignore"="target-mismatch" {
  ret void
}

declare void @declared() "target-cpu"="gfx1030" "target-features"="+wavefrontsize64"

define amdgpu_kernel void @narrow() "target-cpu"="gfx1030" {
  call void @bare()
  call void @opted_out()
  call void @declared()
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  %is_wide = icmp eq i32 %size, 64
  br i1 %is_wide, label %call, label %end
call:
  call void @wide()
  br label %end
end:
  ret void
}
