// The trust rule: the doubts about one lane of an operation, from those about its operands.
#pragma once

#include "ir/canonical/doubts.h"
#include "ir/canonical/flow.h"
#include "ir/canonical/operations.h"

static constexpr int MOST_OPERANDS = 3;

struct computation {
    LLVMValueRef instruction;
    const struct site *site;
    struct operation operation;
    doubts operands[MOST_OPERANDS];
    bool overlapping; // one operand may be a copy of another
};

// Sets in `copied` the bit of each operand that the result may turn out to be a copy of.
doubts computation_doubts(const struct computation *computation, unsigned *copied);
