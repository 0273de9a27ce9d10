; RUN: golden-rule %s --propagate-attributes
; A clone has a subprogram, scopes and variables of its own, in the same compile unit.
target triple = "amdgcn-amd-amdhsa"

define i32 @twice(i32 %x) #0 !dbg !4 {
    #dbg_value(i32 %x, !7, !DIExpression(), !9)
  %sum = add i32 %x, %x, !dbg !9
  ret i32 %sum, !dbg !9
}

define amdgpu_kernel void @wide() #1 {
  %four = call i32 @twice(i32 2)
  ret void
}

attributes #0 = { "target-cpu"="gfx1030" }
attributes #1 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "twice.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = distinct !DISubprogram(name: "twice", file: !1, line: 3, type: !5, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !6)
!5 = !DISubroutineType(types: !{!3, !3})
!6 = !{!7}
!7 = !DILocalVariable(name: "x", arg: 1, scope: !4, file: !1, line: 3, type: !3)
!8 = distinct !DILexicalBlock(scope: !4, file: !1, line: 4)
!9 = !DILocation(line: 5, column: 9, scope: !8)
