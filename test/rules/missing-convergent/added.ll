; RUN: golden-rule %s --missing-convergent
target triple = "amdgcn-amd-amdhsa"

define internal i32 @broadcast(i32 %x) {
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
  ret i32 %first
}

; The need passes through a function that has the attribute, and round a cycle.
define internal i32 @marked(i32 %x) convergent {
  %y = call i32 @broadcast(i32 %x)
  ret i32 %y
}

define internal void @ping() #0 {
  call void @pong()
  ret void
}

define internal void @pong() #0 {
  %y = call i32 @marked(i32 1)
  call void @ping()
  ret void
}

; It shares an attribute group with the two above, and must not gain the attribute.
define void @bystander() #0 {
  ret void
}

define void @calls_declaration() {
  call void @library_barrier()
  ret void
}

define void @calls_pointer(ptr %f) {
  call void %f() convergent
  ret void
}

define void @runs_assembly() {
  call void asm sideeffect "s_barrier", ""() convergent
  ret void
}

; Another module may bring a body that needs the mark.
define weak void @hook() convergent {
  ret void
}

define void @calls_hook() {
  call void @hook()
  ret void
}

define amdgpu_kernel void @k() {
  call void @ping()
  ret void
}

declare i32 @llvm.amdgcn.readfirstlane.i32(i32)
declare void @library_barrier() convergent

attributes #0 = { nounwind }
