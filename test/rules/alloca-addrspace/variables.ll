; RUN: amdgpu-fixup --alloca-addrspace %s 2>&1 | opt -O2 -S | FileCheck %s
; RUN: amdgpu-fixup --alloca-addrspace --reprint %s | opt -O2 -S | FileCheck %s
; A debugger still finds the variables once the optimizer has promoted their slots.
; CHECK-DAG: #dbg_value(i32 %x,
; CHECK-DAG: #dbg_value(i32 7,
target triple = "amdgcn-amd-amdhsa"

define i32 @f(i32 %x) !dbg !3 {
  %a = alloca i32
  %1 = alloca { i32, [0 x i8] }
  call void @llvm.dbg.declare(metadata ptr %a, metadata !5, metadata !DIExpression()), !dbg !8
  call void @llvm.dbg.declare(metadata { i32, [0 x i8] }* %1, metadata !6, metadata !DIExpression()), !dbg !8
  store i32 %x, ptr %a, !dbg !8
  store i32 7, ptr %1, !dbg !8
  %y = load i32, ptr %a, !dbg !8
  %z = load i32, ptr %1, !dbg !8
  %sum = add i32 %y, %z, !dbg !8
  ret i32 %sum
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "f.zig", directory: "")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "a", scope: !3, file: !2, line: 2, type: !7)
!6 = !DILocalVariable(name: "b", scope: !3, file: !2, line: 3, type: !7)
!7 = !DIBasicType(name: "i32", size: 32, encoding: DW_ATE_signed)
!8 = !DILocation(line: 2, column: 3, scope: !3)
