; RUN: python3 %S/golden-text.py %s --alloca-addrspace --kernel-cc
; An LLVM that writes typed pointers cannot read an opaque one, so the new text has none.
target triple = "amdgcn-amd-amdhsa"

%pair = type { i32, float* }

define void @kernel(i32 addrspace(1)* %out) {
  %count = alloca i32, align 4
  %pairs = alloca [2 x %pair*], i32 2
  %bytes = bitcast i32* %count to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %bytes)
  store i32 1, i32* %count
  store [2 x %pair*] zeroinitializer, [2 x %pair*]* %pairs
  ret void
}

declare void @llvm.lifetime.start.p0i8(i64, i8* nocapture)

!nvvm.annotations = !{!0}
!0 = !{void (i32 addrspace(1)*)* @kernel, !"kernel", i32 1}
