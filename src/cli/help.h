// What the tool says about itself.
#pragma once

#include "rules/rules.h"

enum shell { SHELL_BASH, SHELL_ZSH, SHELL_FISH };

void append_help(GString *out);
void append_version(GString *out);
void append_rule_list(GString *out);
void append_explanation(GString *out, const struct rule *rule);
void append_completions(GString *out, enum shell shell);
