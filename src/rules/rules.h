// The table of rules. The flags, help, completions, SARIF and the man page all come from it.
#pragma once

#include "ir/findings.h"

struct rule {
    const char *name;
    const char *summary;     // one line, lower case, no full stop
    const char *explanation; // paragraphs, with a blank line between them
    const char *before, *after;
    bool repairs; // runs before the verifier, so it must cope with invalid IR
    bool opt_in;  // runs only when named
    void (*run)(struct unit *unit);
};

// In the order in which they run. Each rule sees what the earlier ones left, so the repairs that
// decide what a kernel is come first, and the checks last.
// clang-format off
#define RULES(row)                                                                                 \
    row(kernel_cc)                                                                                 \
    row(kernel_alias)                                                                              \
    row(work_group_size)                                                                           \
    row(alloca_addrspace)                                                                          \
    row(call_cc_mismatch)                                                                          \
    row(missing_convergent)                                                                        \
    row(atomic_legacy_attribute)                                                                   \
    row(stale_no_attribute)                                                                        \
    row(propagate_attributes)                                                                      \
    row(fold_canonicalize)                                                                         \
    row(dpp_poison)                                                                                \
    row(undefined_symbol)                                                                          \
    row(barrier_no_fence)                                                                          \
    row(oclc_constants)                                                                            \
    row(target_mismatch)                                                                           \
    row(target_header)                                                                             \
    row(null_compare_private)                                                                      \
    row(lds_initializer)                                                                           \
    row(addrspacecast_invalid)                                                                     \
    row(codegen)
// clang-format on

#define DECLARE_RULE(name) extern const struct rule name##_rule;
RULES(DECLARE_RULE)

#define NUMBER_RULE(name) name##_number,
enum { RULES(NUMBER_RULE) RULE_COUNT };

extern const struct rule *const rules[RULE_COUNT];

// Null for an unknown name.
const struct rule *find_rule(const char *name);
