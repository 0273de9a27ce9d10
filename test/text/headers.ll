; RUN: python3 %S/golden-text.py %s --kernel-cc --kernel-alias --work-group-size --missing-convergent --atomic-legacy-attribute
; Conventions, linkage, names, flags and markers go where the grammar wants them.
target triple = "amdgcn-amd-amdhsa"

$vote = comdat any
@"the fill" = weak_odr protected alias void (), ptr @impl ; the public name
@llvm.used = appending global [1 x ptr] [ptr @impl], section "llvm.metadata"
@clear = alias void (), ptr @clear.impl
@table = constant { ptr, ptr } { ptr @clear.impl, ptr @clear }

define private ptx_kernel void @impl() {
  ret void
}

define internal amdgpu_kernel void @clear.impl() unnamed_addr !reqd_work_group_size !0 {
  %pair = call spir_func { i32, i32 } @helper()
  ret void
}

define internal spir_func { i32, i32 } @helper() {
  ret { i32, i32 } zeroinitializer
}

define dso_local void @first(ptr %p) "amdgpu-unsafe-fp-atomics"="true" {
  %old = atomicrmw volatile fadd ptr %p, float 1.0 syncscope("agent") monotonic ; relaxed
  atomicrmw fadd ptr %p, double 1.0 syncscope("agent") monotonic, !note !0 ret void
}

define void @second() {
  ret void
}

define linkonce_odr i64 @vote(i1 %p) local_unnamed_addr addrspace(0) section "s" comdat align 4 prefix { i32 } { i32 1 } {
  %mask = call i64 @llvm.amdgcn.ballot.i64(i1 %p)
  ret i64 %mask
}

declare i64 @llvm.amdgcn.ballot.i64(i1)

!nvvm.annotations = !{!1}
!nvvm.annotations = !{!2}
!0 = !{i32 64, i32 1, i32 1}
!1 = !{ptr @first, !"kernel", i32 1}
!2 = !{ptr @second, !"\6Bernel", i64 1}
