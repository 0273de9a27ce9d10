// What an optimizer may know of a call or a load, although it cannot see where the result is made.
#pragma once

#include "ir/values.h"

// Bits of the nofpclass mask (llvm/ADT/FloatingPointMode.h).
static constexpr int CLASS_SIGNALING = 0x001;
static constexpr int CLASS_NORMAL = 0x108;
static constexpr int CLASS_SUBNORMAL = 0x090;

// `holder` is a function or a call.
uint64_t excluded_classes(LLVMValueRef holder, LLVMAttributeIndex index);
// Whether attributes may leave a parameter or a result just one value to have.
bool is_pinned_by_attributes(LLVMValueRef holder, LLVMAttributeIndex index);
// The same for a load and its metadata. False for other values.
bool is_pinned_by_metadata(LLVMValueRef value);

// Whether a call to a declared function may turn into an operation on its arguments, or into one.
bool may_fold_to_arguments(LLVMValueRef call, LLVMValueRef callee);
bool reads_resource(const char *intrinsic);
bool leaves_lanes_unread(LLVMValueRef read);
