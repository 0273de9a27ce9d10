// Which version of each function each kernel should call.
#pragma once

#include "ir/reach.h"
#include "ir/target.h"

// Why a function must stay as it is under a configuration.
enum obstacle {
    OBSTACLE_NONE,
    OBSTACLE_IGNORED,
    OBSTACLE_GUARDED, // it is for another target, and a guard keeps this one from calling it
    OBSTACLE_PROCESSOR,
    OBSTACLE_UNSUPPORTED_WAVE_SIZE,
    OBSTACLE_WRITTEN_FOR_WAVE_SIZE,
    OBSTACLE_UNCLONABLE,
    OBSTACLE_REPLACEABLE,
    OBSTACLE_CALLER_STAYS,
};

enum bound { GROUP_LEAST, GROUP_MOST, OCCUPANCY_LEAST, OCCUPANCY_MOST, BOUND_COUNT };

// What a version has to change in its own attributes.
struct difference {
    bool cpu, wave_size, group_size, occupancy;
    bool named_wave_size; // the one that it has now
};

// A function under one configuration: a processor and a wave size.
struct version {
    struct route route;
    const struct node *node;
    const struct target *configuration;
    const struct version *caller; // on the route; null for a kernel
    struct version *next;         // of the same function, in the order of the walk
    GPtrArray *callees, *callers;
    unsigned index;
    enum obstacle obstacle;
    bool pinned;  // stands for the calls that cannot be redirected, and so has an obstacle
    bool guarded; // only calls that a guard rules out lead to it

    // These cover all its kernels. An occupancy with a least of 0 stands for none.
    struct range group_size, occupancy;
    struct route widest[GROUP_MOST + 1]; // from the kernels that set the ends of `group_size`
    unsigned bounds_set;

    struct difference change;
    bool differs; // it, or something that it reaches, has an attribute to change
    bool cloned;  // else, if it differs, it is edited in place
    LLVMValueRef body;
};

struct plan {
    struct call_graph *graph;  // as it was before any edit
    GPtrArray *configurations; // of struct target
    GPtrArray *versions;       // kernels first
    struct version **by_node;  // the first version of each
    GHashTable *unclonable;    // functions that need a clone and cannot have one
};

// NOLINTBEGIN(bugprone-macro-parentheses): `it` is a declared name.
#define EACH_VERSION(it, plan, node)                                                               \
    for (struct version *it = (plan)->by_node[(node)->index]; it; it = it->next)
// NOLINTEND(bugprone-macro-parentheses)

struct plan *plan_new(struct unit *unit);
void plan_free(struct plan *plan);
// The version that a call runs, or null if the plan does not follow the call.
struct version *version_called(const struct plan *plan, const struct version *caller,
                               const struct call *call);

// The route from a kernel that may launch a size for which the function is not built, or null.
const struct route *route_of_excluded_size(const struct version *version);
