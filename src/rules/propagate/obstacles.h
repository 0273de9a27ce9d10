// What can keep a function from taking on a kernel's configuration.
#pragma once

#include "rules/propagate/plan.h"

// `call` is the one on the version's route.
enum obstacle obstacle_to(struct unit *unit, const struct version *version,
                          const struct call *call);
bool can_clone(const struct node *node);
