// The instructions that rules ask for, gathered in one walk over the module.
#pragma once

#include "ir/unit.h"

enum census_list {
    CENSUS_CALLS, // of anything but an intrinsic
    CENSUS_ALLOCAS,
    CENSUS_ATOMIC_RMWS,
    CENSUS_POINTER_COMPARISONS,
    CENSUS_SPACE_CASTS,
    CENSUS_LIST_COUNT,
};

// In the module's order, then in the order of insertion. The list lasts until one of its kind is
// erased.
const GPtrArray *census(struct unit *unit, enum census_list list);

// The functions without a body, in the module's order. The list lasts until a callee is set.
const GPtrArray *declarations(struct unit *unit);

// All calls to the intrinsics whose name without type suffixes passes `wanted`. The caller owns
// the list, and may erase the calls as it goes.
GPtrArray *intrinsic_calls(struct unit *unit, bool (*wanted)(const char *name));

// Shows `visit` each addrspacecast that is a constant expression on a global variable, with each
// instruction that uses it.
void visit_constant_casts(struct unit *unit, bool (*wanted)(int from, int to),
                          void (*visit)(struct unit *unit, LLVMValueRef cast, LLVMValueRef user,
                                        void *data),
                          void *data);
// The instructions that use a constant, directly or through other constant expressions.
GPtrArray *instructions_using(LLVMValueRef constant);

// For the edit functions.
void census_add(struct unit *unit, LLVMValueRef instruction);
void census_drop(struct unit *unit, LLVMValueRef instruction);
void census_free(struct census *census);
