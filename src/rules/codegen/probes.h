// llc stops at its first fault and seldom says where it is. So each distinct operation gets a tiny
// function of its own, whose name llc does give.
#pragma once

#include "rules/codegen/excerpt.h"

// Instructions that are alike to the back end.
struct probe {
    GPtrArray *sites;
    char *refusal; // llc's, or null
};

// A list of struct probe, for all that is needed in the functions in `kept` and is not in `muted`.
GPtrArray *find_probes(const struct scope *scope, GHashTable *kept, GHashTable *muted);

// Gives each probe that llc refuses its refusal.
void try_probes(const struct scope *scope, GHashTable *kept, const GPtrArray *probes);

// Such as "fmul on fp128". The caller frees it.
char *describe_operation(LLVMValueRef instruction);
