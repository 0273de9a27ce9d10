; RUN: python3 %S/golden-text.py %s --propagate-attributes --fold-canonicalize --alloca-addrspace
; A clone is a copy of its origin's text, with the edits of both and its own debug information.
target triple = "amdgcn-amd-amdhsa"

$"a helper" = comdat any

define amdgpu_kernel void @wide(ptr %p) #0 {
  call void @"a helper"(ptr %p, i32 1)
  ret void
}

define weak_odr hidden void @"a helper"(ptr %p, i32 %n) #1 comdat !dbg !3 {
  %slot = alloca float, !dbg !6
  call void @llvm.dbg.declare(metadata ptr %slot, metadata !5, metadata !DIExpression()), !dbg !6
  %1 = sitofp i32 %n to float ; exact
  %2 = call float @llvm.canonicalize.f32(float %1), !dbg !6
  call void @llvm.dbg.value(metadata !DIArgList(float %2), metadata !8, metadata !DIExpression(DW_OP_LLVM_arg, 0)), !dbg !6
  %3 = fneg float %2, !dbg !DILocation(line: 3, scope: !3)
  store float %3, ptr %slot
  call void @"a helper"(ptr %slot, i32 0), !dbg !6
  ret void
} ; end of the helper

declare float @llvm.canonicalize.f32(float)
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)

attributes #0 = { "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" }
attributes #1 = { "target-cpu"="gfx1030" "target-features"="+dpp" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "helper.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "helper !3", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "slot", scope: !3, file: !1, line: 2, type: !7)
!6 = !DILocation(line: 2, column: 3, scope: !3)
!7 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!8 = !DILocalVariable(name: "value", scope: !3, file: !1, line: 2, type: !7)
