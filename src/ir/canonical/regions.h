// Memory, split into regions: two pointers share one if an optimizer might ever equate them.
#pragma once

#include "ir/canonical/flow.h"

struct region {
    bool escapes;     // code that the analysis cannot follow may use it
    bool predictable; // an optimizer may learn what it holds
    GPtrArray *loads; // those that are not volatile
};

const struct region *region_of(struct flow *flow, LLVMValueRef pointer);
