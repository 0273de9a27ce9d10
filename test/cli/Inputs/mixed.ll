; A warning, a note and an error, in another order than that of their rules.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @sum(ptr addrspace(1) %out, i32 %x) !dbg !3 {
  %slot = alloca i32, addrspace(5)
  %missing = icmp eq ptr addrspace(5) %slot, null
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %x,
      i32 273, i32 15, i32 15, i1 true), !dbg !5
  %old = load i32, ptr addrspace(3) @total
  %new = select i1 %missing, i32 %old, i32 %moved
  store i32 %new, ptr addrspace(1) %out
  ret void
}

@total = internal addrspace(3) global i32 0

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "src/sum.cl", directory: "")
!3 = distinct !DISubprogram(name: "sum", file: !2, line: 10, type: !4, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 12, column: 9, scope: !3)
