; RUN: golden-rule %s --addrspacecast-invalid
target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global [4 x i32] poison

; The store is past a branch, but on every way to the return.
define void @after_join(ptr addrspace(5) %p, i1 %c) {
  %q = addrspacecast ptr addrspace(5) %p to ptr addrspace(1)
  br i1 %c, label %detour, label %join

detour:
  br label %join

join:
  %field = getelementptr i8, ptr addrspace(1) %q, i64 4
  store i32 0, ptr addrspace(1) %field
  ret void
}

define i32 @constant() {
  %x = load i32, ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4))
  ret i32 %x
}
