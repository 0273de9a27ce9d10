#include "ir/canonical/promises.h"

#include <string.h>

uint64_t excluded_classes(LLVMValueRef holder, LLVMAttributeIndex index) {
    LLVMAttributeRef classes = enum_attribute(holder, index, "nofpclass");
    return classes ? LLVMGetEnumAttributeValue(classes) : 0;
}

bool is_pinned_by_attributes(LLVMValueRef holder, LLVMAttributeIndex index) {
    return (excluded_classes(holder, index) & CLASS_NORMAL) == CLASS_NORMAL ||
           enum_attribute(holder, index, "range");
}

bool is_pinned_by_metadata(LLVMValueRef value) {
    return opcode_of(value) == LLVMLoad &&
           (attached_metadata(value, "range") || attached_metadata(value, "nofpclass"));
}

// The library functions that LLVM folds all take what they return.
bool may_fold_to_arguments(LLVMValueRef call, LLVMValueRef callee) {
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (LLVMTypeOf(LLVMGetOperand(call, i)) == LLVMTypeOf(call) ||
            enum_attribute(call, i + 1, "returned") || enum_attribute(callee, i + 1, "returned"))
            return true;
    return false;
}

bool reads_resource(const char *intrinsic) {
    return g_str_has_prefix(intrinsic, "llvm.amdgcn.") &&
           (strstr(intrinsic, ".buffer.load") || strstr(intrinsic, ".image.load") ||
            strstr(intrinsic, ".image.sample"));
}

// instcombine makes poison of the lanes for which the first operand, dmask, names no channel.
bool leaves_lanes_unread(LLVMValueRef read) {
    if (!strstr(intrinsic_of(read), ".image."))
        return false;
    LLVMTypeRef type = LLVMTypeOf(read);
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind && LLVMCountStructElementTypes(type))
        type = LLVMStructGetTypeAtIndex(type, 0);
    unsigned lanes = LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
    uint64_t mask;
    return !integer_constant(LLVMGetOperand(read, 0), &mask) ||
           (unsigned)__builtin_popcountll(mask & 0xf) < lanes;
}
