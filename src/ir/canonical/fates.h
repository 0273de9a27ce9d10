// What may later happen to a value, or to anything made from it.
#pragma once

#include "ir/canonical/regions.h"

enum fate {
    FATE_TESTED = 1 << 0,   // a test or a promise may tell an optimizer what it is
    FATE_CONTRACT = 1 << 1, // a user has that flag, or divides with `arcp`
    FATE_REASSOC = 1 << 2,
    FATE_TRUNCATED = 1 << 3,
    FATE_TRUNCATED_TO_HALF = 1 << 4,
    FATE_ADDED = 1 << 5,
    FATE_EXTENDED_AND_ADDED = 1 << 6,
    FATE_SCALED = 1 << 7,
    FATE_UNKNOWN_CODE = 1 << 8,
};

unsigned fate_of(struct flow *flow, LLVMValueRef value);
// Of whatever is loaded from the region.
unsigned fate_of_contents(struct flow *flow, const struct region *region);
// Of a call to a declared function, and of all that an optimizer might merge with it.
unsigned fate_of_equal_calls(struct flow *flow, LLVMValueRef call);
