; RUN: python3 %S/golden-text.py %s --dpp-poison --fold-canonicalize --alloca-addrspace
; Quoted names, and strings and types that look like the values that change.
target triple = "amdgcn-amd-amdhsa"

%c = type { float, float }
%r = type i32
@text = constant [37 x i8] c"} define void @f() { %c = i32 undef ;"

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare float @llvm.canonicalize.f32(float)

define float @"a } \22b\22;"(i32 %"the x", ptr %p) {
"entry: {":
  %"1" = sitofp i32 %"the x" to float
  %c = call float @"llvm.canonicalize.f32"(float %"\31")
  call void asm sideeffect "; %c = call float @llvm.canonicalize.f32(float %c) }", "v"(float %c)
  %pair = insertvalue %c poison, float %"c", 0
  %field = getelementptr inbounds %c, ptr %p, i32 0, i32 1
  %loaded = load %c, ptr %field
  %array = insertvalue [2 x %c] poison, %c %pair, 1
  store { %c, %c } zeroinitializer, ptr %p
  ret float %c
}

define %r @type_alias(%r %x, %r %r.frozen) {
  %r = call %r @llvm.amdgcn.update.dpp.i32(%r undef, %r %x, %r 1, %r 1, %r 1, i1 false)
  %sum = add %r %r, %r
  %narrow = trunc i64 7 to %r
  %"a slot" = alloca %r, %r %r
  store %r %r, ptr %"a slot"
  ret %r %r
}
