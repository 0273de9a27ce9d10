// The instructions that can run on a target, and whose work is not thrown away there.
#pragma once

#include "ir/target.h"

// A set, which the caller frees.
GHashTable *needed_instructions(LLVMValueRef function, struct target target);
