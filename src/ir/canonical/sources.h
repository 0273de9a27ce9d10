// Where a value's doubts come from: one equation for each value.
#pragma once

#include "ir/canonical/trust.h"

enum shape {
    SHAPE_JOIN, // each lane may be the same lane of any input
    SHAPE_CONSTANT,
    SHAPE_INSERT,
    SHAPE_EXTRACT,
    SHAPE_SHUFFLE,
    SHAPE_FREEZE,
    SHAPE_COMPUTATION,
};

struct equation {
    enum shape shape;
    doubts added;   // to each lane, whatever the inputs
    doubts cleared; // from each lane, last
    struct origins origins;
};

// Appends the values that the equation reads to `inputs`. A function stands for what it returns.
struct equation equation_for(struct flow *flow, LLVMValueRef value, GPtrArray *inputs);
