// Reports the disagreements between kernels and callees that the plan cannot mend.
#pragma once

#include "rules/propagate/plan.h"

void report_leftovers(struct unit *unit, const struct plan *plan);
// Whether the function is built for fewer work-items than its kernels may launch, or for more.
bool excludes_sizes(LLVMValueRef function, struct range launched);
