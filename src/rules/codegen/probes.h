// llc stops at its first fault and seldom says where it is. So each distinct operation gets a tiny
// function of its own, whose name llc does give.
#pragma once

#include "rules/codegen/excerpt.h"

// Instructions that are alike to the back end.
struct probe {
    GPtrArray *sites;
    LLVMValueRef function; // in the excerpt; NULL if the operation cannot stand alone
    char *refusal;         // llc's, or NULL
};

// A list of struct probe, for all that can run in the functions in `kept` and is not in `muted`.
GPtrArray *find_probes(const struct scope *scope, GHashTable *kept, GHashTable *muted);

// A module of the probes' functions, numbered after the scope's symbols.
struct excerpt build_probes(const struct scope *scope, GHashTable *kept, const GPtrArray *probes);

// Such as "fmul on fp128". The caller frees it.
char *describe_operation(LLVMValueRef instruction);
