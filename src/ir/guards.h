// Code behind a test: of anything, or of the processor or wave size as the device libraries write
// it.
#pragma once

#include "ir/target.h"

// The set of a function's blocks that can run on the target. The caller frees it.
GHashTable *live_blocks(LLVMValueRef function, struct target target);

// The set of blocks that lie on every way from the entry to a return. The caller frees it.
GHashTable *unavoidable_blocks(LLVMValueRef function);

static inline bool is_live(GHashTable *blocks, LLVMValueRef instruction) {
    return g_hash_table_contains(blocks, LLVMGetInstructionParent(instruction));
}

// Whether an integer is the same on every run on the target, and what it is.
bool folds_on_target(LLVMValueRef value, struct target target, uint64_t *number);
