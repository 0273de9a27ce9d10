; RUN: python3 %S/golden-text.py %s --alloca-addrspace --kernel-cc
; An LLVM that writes typed pointers cannot read an opaque one, so the new text has none.
target triple = "amdgcn-amd-amdhsa"

%pair = type { i32, float* }

define void @kernel(i32 addrspace(1)* %out) !dbg !4 {
  %count = alloca i32, align 4
  %pairs = alloca [2 x %pair*], i32 2
  call void @llvm.dbg.declare(metadata i32* %count, metadata !5, metadata !DIExpression()), !dbg !6
  %bytes = bitcast i32* %count to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %bytes)
  store i32 1, i32* %count
  store [2 x %pair*] zeroinitializer, [2 x %pair*]* %pairs
  ret void
}

declare void @llvm.lifetime.start.p0i8(i64, i8* nocapture)
declare void @llvm.dbg.declare(metadata, metadata, metadata)

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!3}
!nvvm.annotations = !{!0}
!0 = !{void (i32 addrspace(1)*)* @kernel, !"kernel", i32 1}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "kernel.c", directory: "")
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "kernel", file: !2, type: !7, isDefinition: true, unit: !1)
!5 = !DILocalVariable(name: "count", scope: !4)
!6 = !DILocation(line: 2, scope: !4)
!7 = !DISubroutineType(types: !{null})
