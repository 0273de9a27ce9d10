; RUN: python3 %S/golden-text.py %s --dpp-poison --fold-canonicalize --call-cc-mismatch --alloca-addrspace
; Instructions share lines, span lines, touch each other and hold comments. No comment is lost.
target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare float @llvm.canonicalize.f32(float)

define float @one_line(i32 %x) { %f = sitofp i32 %x to float %c = call float @llvm.canonicalize.f32(float %f) ret float %c }

define i32 @touching(i32%x){%1=call i32@llvm.amdgcn.update.dpp.i32(i32undef,i32%x,i32 1,i32 1,i32 1,i1 0)%2=zext i32%1to i64 ret i32%1}

define float @commented(i32 %x) {
	%f = sitofp i32 %x to float
	%a = call float @llvm.canonicalize.f32(float %f) ; at the end
	%b = call float ; after the type
	    @llvm.canonicalize.f32(
	    ; on its own line
	    float %a)
	%d = call i32 @llvm.amdgcn.update.dpp.i32(i32 ; undef
	    undef, i32 %x, i32 1, i32 1, i32 1, i1 false) ; stays with the call
	%e = add i32 %d, ; not %d
	    %d
	call cc ; the number follows
	    9 void @fast()
	call cc9 void @fast()
	call aarch64_vector_pcs void @fast()
	ret float %b
}

define internal fastcc void @fast() {
  %trailing_comma = alloca i32, i32 2,
  ret void
}
