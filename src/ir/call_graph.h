// Who calls whom. Intrinsics are not part of it.
#pragma once

#include "ir/unit.h"

struct call {
    LLVMValueRef instruction;
    struct node *caller;
    struct node *callee; // through aliases; null for an indirect call or inline assembly
    bool replaceable;    // the linker may send the call elsewhere
    struct call *next_from, *next_to;
};

struct node {
    LLVMValueRef function;
    unsigned index;
    bool has_body;
    bool address_taken;                 // named by anything but a direct call, an alias included
    struct call *first_from, *first_to; // in the order of the instructions
};

struct call_graph {
    struct node *nodes; // in the module's order
    unsigned node_count;
    struct call *calls;
    unsigned call_count;
    GHashTable *by_function;
};

// NOLINTBEGIN(bugprone-macro-parentheses): `it` is a declared name.
#define EACH_NODE(it, graph)                                                                       \
    for (struct node *it = (graph)->nodes; it < (graph)->nodes + (graph)->node_count; it++)
#define EACH_CALL_FROM(it, node) for (struct call *it = (node)->first_from; it; it = it->next_from)
#define EACH_CALL_TO(it, node) for (struct call *it = (node)->first_to; it; it = it->next_to)
// NOLINTEND(bugprone-macro-parentheses)

// Lasts until an edit clones a function or changes a call.
const struct call_graph *call_graph(struct unit *unit);
// Makes a graph outlast edits, as a picture of the past, until a matching call_graph_free.
struct call_graph *call_graph_keep(struct unit *unit);
void call_graph_free(struct call_graph *graph);
struct node *node_of(const struct call_graph *graph, LLVMValueRef function);

// The function that a value names, through aliases, or null.
LLVMValueRef resolve_function(LLVMValueRef callee, bool *replaceable);
// Whether the body in this module is the one that the call runs.
bool calls_known_body(const struct call *call);
// ORs each function's bits, indexed by node, into those of all that call its known body.
void spread_to_callers(const struct call_graph *graph, uint32_t *bits);
