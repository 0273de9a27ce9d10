// What may later happen to a value, or to any copy of it.
#pragma once

#include "ir/canonical/regions.h"

enum fate {
    FATE_TESTED = 1 << 0,     // a test may tell an optimizer what it is
    FATE_FEEDS_TEST = 1 << 1, // it, or something computed from it, is tested
    FATE_CONTRACT = 1 << 2,   // these two: a user has that flag
    FATE_REASSOC = 1 << 3,
    FATE_TRUNCATED = 1 << 4,
    FATE_TRUNCATED_TO_HALF = 1 << 5,
    FATE_ADDED = 1 << 6,
    FATE_EXTENDED_AND_ADDED = 1 << 7,
    FATE_UNKNOWN_CODE = 1 << 8,
};

unsigned fate_of(struct flow *flow, LLVMValueRef value);
// Of whatever is loaded from the region.
unsigned fate_of_contents(struct flow *flow, const struct region *region);
// Of the results of all calls to a function.
unsigned fate_of_results(struct flow *flow, LLVMValueRef function);
