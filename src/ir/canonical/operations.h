// Floating-point operations, grouped by what an optimizer can fold them to.
#pragma once

#include "ir/values.h"

enum operation_kind {
    OPERATION_UNKNOWN,
    OPERATION_SIGN, // keeps the magnitude of its first operand
    OPERATION_NEGATE,
    OPERATION_CANONICALIZE,
    OPERATION_EXTEND,
    OPERATION_TRUNCATE,
    OPERATION_FROM_INTEGER,
    OPERATION_ADD,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,
    OPERATION_MULTIPLY_ADD,
    OPERATION_SCALE,
    OPERATION_POWER,
    OPERATION_ROUND,
    OPERATION_MIN_MAX,
    OPERATION_PACK,
    OPERATION_FUNCTION, // never folds to an operand
};

enum operation_trait {
    TRAIT_FUSES = 1,           // a user with `contract` or `arcp` may absorb it
    TRAIT_ENDS_IN_PRODUCT = 2, // its last instruction may be a multiplication
    TRAIT_HALF_UNFLUSHED = 4,  // the `half` form does not flush
    TRAIT_FOLDS_QUIETLY = 8,   // folding it never leaves a signaling NaN
};

struct operation {
    enum operation_kind kind;
    unsigned operand_count; // the leading operands that the result depends on
    unsigned traits;
};

struct operation operation_of(LLVMValueRef instruction);
