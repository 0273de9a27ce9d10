// Reports the disagreements between kernels and callees that the plan cannot mend.
#pragma once

#include "rules/propagate/plan.h"

void report_leftovers(struct unit *unit, const struct plan *plan);
