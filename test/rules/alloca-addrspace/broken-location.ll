; RUN: amdgpu-fixup --alloca-addrspace -v %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not='(from'
; A finding takes no source location from debug information that is broken.
; CHECK: ignoring invalid debug information
; CHECK-COUNT-2: (fixed)
target triple = "amdgcn-amd-amdhsa"

define void @f() {
  %a = alloca i32, !dbg !DILocation(line: 3, scope: !1)
  %b = alloca i32, !dbg !DILocation(line: 4, scope: !{})
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DISubprogram(name: "f", file: !0, line: 2)
