; Broken debug information alone draws one warning, and the fixes are still made.
; RUN: amdgpu-fixup --dpp-poison %s -o %t.ll 2>&1 | FileCheck %s --check-prefix=SAYS --implicit-check-not=warning
; RUN: sed '/^  %%v/s/undef/poison/' %s | cmp - %t.ll
; SAYS: broken-debug-info.ll: warning: ignoring invalid debug information: function !dbg attachment

; What LLVM writes anew has lost it, as after opt.
; RUN: amdgpu-fixup -q %s --emit=bc | llvm-dis 2>&1 | FileCheck %s --implicit-check-not=dbg
; CHECK: (i32 poison,

target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %x) !dbg !1 {
  %v = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %x, i32 273, i32 15, i32 15, i1 true)
  ret i32 %v
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !DIFile(filename: "no-subprogram.c", directory: "")
