// How values pass between functions, and what each function does with floating point.
#pragma once

#include "ir/call_graph.h"
#include "ir/target.h"

struct site {
    const struct node *node;
    struct float_modes modes;
    unsigned generation; // of the processor; 0 if unknown
    bool unsafe_math;    // every operation may be contracted and reassociated
    bool no_nans;
    bool unruly;         // strictfp, or changes the mode register as it runs
    bool called_plainly; // by name and with its own type, wherever the module uses it
    bool callers_known;  // every call that will ever run is in the module
    bool callers_listed; // every call that an optimizer will ever see is
    GPtrArray *returned; // the operands of its `ret` instructions
};

struct flow {
    struct settings settings;
    const struct call_graph *graph;
    struct site *sites;     // by node, filled on demand
    uint32_t *changes_mode; // by node
    GHashTable *regions;    // from pointer to struct region
    GPtrArray *all_regions;
    GPtrArray *resource_reads;
    GHashTable *fates;
    GHashTable *fates_of_calls; // by callee or `resource_reads`, then by scope
};

struct flow *flow_new(struct unit *unit, bool linked);
void flow_free(struct flow *flow);

// Of the function that holds an instruction or argument, or of a function.
const struct site *site_of(struct flow *flow, LLVMValueRef value);
// The function whose body in this module may receive a call's arguments, or null. With `certain`,
// only if no other body can take its place.
LLVMValueRef called_body(const struct flow *flow, LLVMValueRef call, bool certain);
// Whether a call passes what its callee's type says.
bool matches_callee(const struct call *call);
unsigned argument_index(LLVMValueRef argument);

struct denormal_mode denormal_mode_for(const struct site *site, LLVMTypeRef type);
bool keeps_denormals(const struct site *site, LLVMTypeRef type);
// Whether "canonical" means the same for the type in both functions.
bool modes_agree(const struct site *a, const struct site *b, LLVMTypeRef type);
// An instruction's fast-math flags, with those that its function's attributes imply.
LLVMFastMathFlags math_flags(const struct site *site, LLVMValueRef instruction);
