; RUN: not amdgpu-fixup %s 2>&1 | FileCheck %s
; LLVM's verifier would follow this scope for ever.
; CHECK: scope-cycle.ll: error: LLVM's verifier does not finish {{.*}} cycle of debug scopes
target triple = "amdgcn-amd-amdhsa"
define void @f() !dbg !2 {
  ret void, !dbg !DILocation(line: 1, scope: !4)
}
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !3)
!2 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
!3 = !DIFile(filename: "a", directory: "")
!4 = distinct !DILexicalBlock(scope: !4)
