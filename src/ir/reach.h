// Which functions the entry points run, leaving out calls that a guard rules out on their target.
#pragma once

#include "ir/call_graph.h"
#include "ir/target.h"

// One way from an entry point to a function.
struct route {
    LLVMValueRef function;
    LLVMValueRef entry;
    const struct route *caller; // null for the entry point itself
};

// Null if no entry point reaches the function. It lasts as long as the call graph.
const struct route *route_to(struct unit *unit, const struct node *node);
bool call_is_reached(struct unit *unit, const struct call *call);
void reach_free(struct reach *reach);

// Whether no guard rules an instruction out on the target. `live` starts as null for each function
// and target, and may come back as a table to free.
bool can_run(LLVMValueRef instruction, struct target target, GHashTable **live);

// "kernel -> a -> b", for a message. A long route loses its middle. The caller frees it.
char *describe_route(const struct route *route);
