; RUN: amdgpu-fixup %s -o %t.ll
; RUN: grep -q '^  %live.frozen = freeze' %t.ll
; RUN: llc -mcpu=gfx1030 < %s > %t.before
; RUN: llc -mcpu=gfx1030 < %t.ll > %t.after
; RUN: grep -q v_add_nc_u32_dpp %t.after
; RUN: diff %t.before %t.after
; Neither the poison nor the freeze changes an instruction.
target triple = "amdgcn-amd-amdhsa"

define i32 @add_neighbours(i32 %x, i32 %y) convergent {
  %dead = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %x, i32 257, i32 15, i32 15, i1 true)
  %part = add i32 %dead, %y
  %live = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %part, i32 257, i32 15, i32 15, i1 false)
  %sum = add i32 %live, %y
  ret i32 %sum
}
