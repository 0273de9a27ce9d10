; llc 19 refuses these casts wherever they are. A later one compiles them, so they may be harmless.
; RUN: %if llvm19 %{ not %} llc -mcpu=gfx90a %s -o /dev/null
; RUN: not amdgpu-fixup --check %s | FileCheck %s -DLEVEL=%if llvm19 %{error%} %else %{note%}
; CHECK: [[LEVEL]]: in function 'behind_branch': a cast from address space 1 to 3
; CHECK: [[LEVEL]]: in function 'behind_select': a cast from address space 1 to 3
target triple = "amdgcn-amd-amdhsa"

define void @behind_branch(ptr addrspace(1) %p, i1 %is_lds) {
  %q = addrspacecast ptr addrspace(1) %p to ptr addrspace(3)
  br i1 %is_lds, label %use, label %end

use:
  store i32 0, ptr addrspace(3) %q
  br label %end

end:
  ret void
}

define void @behind_select(ptr addrspace(1) %p, ptr %other, i1 %is_lds) {
  %q = addrspacecast ptr addrspace(1) %p to ptr addrspace(3)
  %flat = addrspacecast ptr addrspace(3) %q to ptr
  %either = select i1 %is_lds, ptr %flat, ptr %other
  store i32 0, ptr %either
  ret void
}
