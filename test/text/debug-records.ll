; RUN: python3 %S/golden-text.py %s --dpp-poison --fold-canonicalize
; Debug records follow a value that is replaced or renumbered, and a freeze gets its call's location.
target triple = "amdgcn-amd-amdhsa"

define i32 @records(i32 %0, ptr %1) !dbg !3 {
  %3 = sitofp i32 %0 to float
  %4 = call float @llvm.canonicalize.f32(float %3), !dbg !5
    #dbg_value(float %4, !4, !DIExpression(), !5)
  store float %4, ptr %1
  %5 = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %0, i32 1, i32 1, i32 1, i1 false), !dbg !5, !note !1
    #dbg_value(!DIArgList(i32 %5, float %4), !4, !DIExpression(DW_OP_LLVM_arg, 0), !5)
  ret i32 %5
}

declare float @llvm.canonicalize.f32(float)
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "records.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "records", file: !1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "value", scope: !3)
!5 = !DILocation(line: 2, column: 3, scope: !3)
