// Which version of each function each kernel should call.
#pragma once

#include "ir/reach.h"
#include "ir/target.h"

// Why a function must stay as it is under a configuration.
enum obstacle {
    OBSTACLE_NONE,
    OBSTACLE_IGNORED,
    OBSTACLE_PROCESSOR,
    OBSTACLE_UNSUPPORTED_WAVE_SIZE,
    OBSTACLE_WRITTEN_FOR_WAVE_SIZE,
    OBSTACLE_UNCLONABLE,
};

// A function under one configuration: a processor and a wave size.
struct version {
    struct route route;
    const struct node *node;
    const struct target *configuration;
    struct version *next; // of the same function
    GPtrArray *callees, *callers;
    enum obstacle obstacle;

    // These cover all its kernels. An occupancy with a least of 0 stands for none.
    struct range group_size, occupancy;
    unsigned bounds_set;

    bool differs; // it, or something that it reaches, has an attribute to change
    bool cloned;  // else, if it differs, it is edited in place
    LLVMValueRef body;
};

struct plan {
    GPtrArray *configurations; // of struct target
    GPtrArray *versions;       // kernels first
    GHashTable *by_function;   // to the first version
};

struct plan *plan_new(struct unit *unit);
void plan_free(struct plan *plan);
// The version that a call to `callee` runs, or NULL if the plan leaves the call alone.
struct version *version_called(const struct plan *plan, LLVMValueRef callee,
                               const struct target *configuration);

// What a version has to change in its own attributes.
struct difference {
    struct target own; // under the configuration's processor, if it names none
    bool cpu, wave_size, group_size, occupancy;
};

struct difference difference_of(const struct unit *unit, const struct version *version);
