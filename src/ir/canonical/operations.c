#include "ir/canonical/operations.h"

#include <stdlib.h>
#include <string.h>

static constexpr int PRODUCT = TRAIT_FUSES | TRAIT_ENDS_IN_PRODUCT;

// Sorted by name. frem is absent on purpose: its expansion can return the dividend.
static const struct row {
    const char *name;
    struct operation operation;
} intrinsics[] = {
    {"llvm.amdgcn.cos", {OPERATION_FUNCTION, 1, 0}},
    {"llvm.amdgcn.cubeid", {OPERATION_FUNCTION, 3, 0}},
    {"llvm.amdgcn.cvt.pkrtz", {OPERATION_PACK, 2, 0}},
    {"llvm.amdgcn.div.fixup", {OPERATION_FUNCTION, 3, 0}},
    {"llvm.amdgcn.div.fmas", {OPERATION_FUNCTION, 3, 0}},
    {"llvm.amdgcn.exp2", {OPERATION_FUNCTION, 1, 0}},
    {"llvm.amdgcn.fmed3", {OPERATION_MIN_MAX, 3, 0}},
    {"llvm.amdgcn.fmul.legacy", {OPERATION_MULTIPLY, 2, PRODUCT}},
    {"llvm.amdgcn.fract", {OPERATION_FUNCTION, 1, 0}},
    {"llvm.amdgcn.frexp.mant", {OPERATION_FUNCTION, 1, 0}},
    {"llvm.amdgcn.log", {OPERATION_FUNCTION, 1, 0}},
    {"llvm.amdgcn.rcp", {OPERATION_FUNCTION, 1, TRAIT_FUSES}},
    {"llvm.amdgcn.rsq", {OPERATION_FUNCTION, 1, 0}},
    {"llvm.amdgcn.sin", {OPERATION_FUNCTION, 1, 0}},
    {"llvm.amdgcn.sqrt", {OPERATION_FUNCTION, 1, TRAIT_FUSES}},
    {"llvm.amdgcn.trig.preop", {OPERATION_FUNCTION, 1, 0}},
    {"llvm.canonicalize", {OPERATION_CANONICALIZE, 1, 0}},
    {"llvm.ceil", {OPERATION_ROUND, 1, 0}},
    {"llvm.copysign", {OPERATION_SIGN, 1, 0}},
    {"llvm.cos", {OPERATION_FUNCTION, 1, 0}},
    {"llvm.exp", {OPERATION_FUNCTION, 1, PRODUCT}},
    {"llvm.exp2", {OPERATION_FUNCTION, 1, PRODUCT | TRAIT_HALF_UNFLUSHED}},
    {"llvm.fabs", {OPERATION_SIGN, 1, 0}},
    {"llvm.floor", {OPERATION_ROUND, 1, 0}},
    {"llvm.fma", {OPERATION_MULTIPLY_ADD, 3, TRAIT_ENDS_IN_PRODUCT | TRAIT_FOLDS_QUIETLY}},
    {"llvm.fmuladd", {OPERATION_MULTIPLY_ADD, 3, TRAIT_ENDS_IN_PRODUCT | TRAIT_FOLDS_QUIETLY}},
    {"llvm.ldexp", {OPERATION_SCALE, 2, PRODUCT}},
    {"llvm.log", {OPERATION_FUNCTION, 1, PRODUCT}},
    {"llvm.log2", {OPERATION_FUNCTION, 1, TRAIT_HALF_UNFLUSHED}},
    {"llvm.maximum", {OPERATION_MIN_MAX, 2, 0}},
    {"llvm.maximumnum", {OPERATION_MIN_MAX, 2, 0}},
    {"llvm.maxnum", {OPERATION_MIN_MAX, 2, 0}},
    {"llvm.minimum", {OPERATION_MIN_MAX, 2, 0}},
    {"llvm.minimumnum", {OPERATION_MIN_MAX, 2, 0}},
    {"llvm.minnum", {OPERATION_MIN_MAX, 2, 0}},
    {"llvm.nearbyint", {OPERATION_ROUND, 1, 0}},
    {"llvm.pow", {OPERATION_POWER, 2, PRODUCT}},
    {"llvm.rint", {OPERATION_ROUND, 1, 0}},
    {"llvm.round", {OPERATION_ROUND, 1, 0}},
    {"llvm.roundeven", {OPERATION_ROUND, 1, 0}},
    {"llvm.sin", {OPERATION_FUNCTION, 1, 0}},
    {"llvm.sqrt", {OPERATION_FUNCTION, 1, TRAIT_FUSES | TRAIT_FOLDS_QUIETLY}},
    {"llvm.trunc", {OPERATION_ROUND, 1, 0}},
};

static int compare_row(const void *name, const void *row) {
    return strcmp(name, ((const struct row *)row)->name);
}

struct operation operation_of(LLVMValueRef instruction) {
    switch (opcode_of(instruction)) {
    case LLVMFNeg:
        return (struct operation){OPERATION_NEGATE, 1, 0};
    case LLVMFAdd:
    case LLVMFSub:
        return (struct operation){OPERATION_ADD, 2, 0};
    case LLVMFMul:
        return (struct operation){OPERATION_MULTIPLY, 2, PRODUCT};
    case LLVMFDiv:
        return (struct operation){OPERATION_DIVIDE, 2, PRODUCT};
    case LLVMFPExt:
        return (struct operation){OPERATION_EXTEND, 1, 0};
    case LLVMFPTrunc:
        return (struct operation){OPERATION_TRUNCATE, 1, TRAIT_FUSES};
    case LLVMSIToFP:
    case LLVMUIToFP:
        return (struct operation){OPERATION_FROM_INTEGER, 1, 0};
    case LLVMCall: {
        const struct row *row = bsearch(intrinsic_of(instruction), intrinsics,
                                        G_N_ELEMENTS(intrinsics), sizeof *intrinsics, compare_row);
        return row ? row->operation : (struct operation){};
    }
    default:
        return (struct operation){};
    }
}
