#include "rules/rules.h"

#include <string.h>

#define POINT_TO_RULE(name) &name##_rule,
const struct rule *const rules[RULE_COUNT] = {RULES(POINT_TO_RULE)};

const struct rule *find_rule(const char *name) {
    for (unsigned i = 0; i < RULE_COUNT; i++)
        if (strcmp(rules[i]->name, name) == 0)
            return rules[i];
    return nullptr;
}
