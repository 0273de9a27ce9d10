; RUN: golden-rule %s --fold-canonicalize --mcpu=gfx900
; RUN: golden %S/lanes.reasons amdgpu-fixup --fold-canonicalize --mcpu=gfx900 -v lanes.ll -o /dev/null
; Vectors are followed lane by lane, also in a library.
target triple = "amdgcn-amd-amdhsa"

define <2 x half> @goes_both_lanes(half %x) {
  %s = fadd half %x, 2.0
  %p = fmul half %x, 3.0
  %low = insertelement <2 x half> undef, half %s, i32 0
  %v = insertelement <2 x half> %low, half %p, i32 1
  %c = call <2 x half> @llvm.canonicalize.v2f16(<2 x half> %v)
  ret <2 x half> %c
}

define <2 x half> @stays_undef_lane(half %x) {
  %s = fadd half %x, 2.0
  %v = insertelement <2 x half> undef, half %s, i32 0
  %c = call <2 x half> @llvm.canonicalize.v2f16(<2 x half> %v)
  ret <2 x half> %c
}

define <2 x half> @stays_raw_lane(<2 x half> %raw, half %x) {
  %s = fadd half %x, 2.0
  %v = insertelement <2 x half> %raw, half %s, i32 1
  %c = call <2 x half> @llvm.canonicalize.v2f16(<2 x half> %v)
  ret <2 x half> %c
}

define half @goes_raw_lane_unread(<2 x half> %raw, half %x) {
  %s = fadd half %x, 2.0
  %v = insertelement <2 x half> %raw, half %s, i32 1
  %c = call <2 x half> @llvm.canonicalize.v2f16(<2 x half> %v)
  %r = extractelement <2 x half> %c, i32 1
  ret half %r
}

define <2 x half> @goes_shuffled(<2 x half> %raw, half %x) {
  %s = fadd half %x, 2.0
  %mixed = insertelement <2 x half> %raw, half %s, i32 1
  %v = shufflevector <2 x half> %mixed, <2 x half> %raw, <2 x i32> <i32 1, i32 1>
  %c = call <2 x half> @llvm.canonicalize.v2f16(<2 x half> %v)
  ret <2 x half> %c
}

define <2 x half> @goes_any_index(<2 x half> %raw, half %x, i32 %i) {
  %s = fadd half %x, 2.0
  %p = fmul <2 x half> %raw, <half 3.0, half 5.0>
  %v = insertelement <2 x half> %p, half %s, i32 %i
  %c = call <2 x half> @llvm.canonicalize.v2f16(<2 x half> %v)
  ret <2 x half> %c
}

define <2 x half> @stays_any_index(<2 x half> %raw, half %x, i32 %i) {
  %p = fmul <2 x half> %raw, <half 3.0, half 5.0>
  %v = insertelement <2 x half> %p, half %x, i32 %i
  %c = call <2 x half> @llvm.canonicalize.v2f16(<2 x half> %v)
  ret <2 x half> %c
}

define <2 x half> @stays_identity_lane(<2 x half> %raw) {
  %v = fmul <2 x half> %raw, <half 3.0, half 1.0>
  %c = call <2 x half> @llvm.canonicalize.v2f16(<2 x half> %v)
  ret <2 x half> %c
}

declare <2 x half> @llvm.canonicalize.v2f16(<2 x half>)
