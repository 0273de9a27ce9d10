// Solves the equations for a value and all that it depends on.
#pragma once

#include "ir/canonical/sources.h"

// A longer vector is followed as a whole.
static constexpr int MOST_LANES = 32;

struct solver;

struct solver *solver_new(struct flow *flow);
void solver_free(struct solver *solver);
// The doubts about each lane; a scalar or a whole vector has one.
const doubts *solve(struct solver *solver, LLVMValueRef value, unsigned *lane_count);
