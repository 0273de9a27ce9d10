; RUN: golden-rule %s --undefined-symbol --linked --mcpu=gfx90a
; Only the functions named live_* can run on gfx90a.
target triple = "amdgcn-amd-amdhsa"

@__oclc_ISA_version = linkonce_odr addrspace(4) constant i32 9010
@may_change = weak addrspace(4) constant i1 false

define amdgpu_kernel void @k(i1 %unknown) {
  %isa = load i32, ptr addrspace(4) @__oclc_ISA_version
  %distance = sub i32 %isa, 10000
  %new = icmp sge i32 %distance, 0
  %both = and i1 %unknown, %new
  br i1 %both, label %gfx10, label %by_wave

gfx10:
  call void @dead_on_gfx9()
  ret void

by_wave:
  %wave = call i32 @llvm.amdgcn.wavefrontsize()
  switch i32 %wave, label %other [ i32 32, label %other
                                   i32 64, label %wave64 ]

other:
  call void @dead_on_wave64()
  ret void

wave64:
  call void @live_on_wave64()
  %flag = load i1, ptr addrspace(4) @may_change
  %either = select i1 %new, i1 true, i1 %flag
  br i1 %either, label %flagged, label %end

flagged:
  call void @live_if_flagged()
  br label %end

end:
  ret void
}

declare i32 @llvm.amdgcn.wavefrontsize()
declare void @dead_on_gfx9()
declare void @dead_on_wave64()
declare void @live_on_wave64()
declare void @live_if_flagged()
