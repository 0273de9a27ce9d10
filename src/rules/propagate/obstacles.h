// What can keep a function from taking on a kernel's configuration.
#pragma once

#include "rules/propagate/plan.h"

enum obstacle obstacle_to(struct unit *unit, const struct node *node, struct target configuration);
bool can_clone(const struct node *node);
