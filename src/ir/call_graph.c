#include "ir/call_graph.h"

#include "ir/census.h"

// Repairs run before the verifier has ruled out a cycle of aliases.
static constexpr int LONGEST_ALIAS_CHAIN = 1000;

LLVMValueRef resolve_function(LLVMValueRef callee, bool *replaceable) {
    *replaceable = false;
    for (unsigned i = 0; i < LONGEST_ALIAS_CHAIN && LLVMIsAGlobalAlias(callee); i++) {
        *replaceable |= is_replaceable(callee);
        callee = LLVMAliasGetAliasee(callee);
    }
    if (!LLVMIsAFunction(callee))
        return nullptr;
    *replaceable |= is_replaceable(callee);
    return callee;
}

static bool is_address_taken(LLVMValueRef function) {
    EACH_USE (use, function)
        if (!is_callee_use(use) && !LLVMIsABlockAddress(LLVMGetUser(use)))
            return true;
    return false;
}

static void add_nodes(struct call_graph *graph, LLVMModuleRef module) {
    unsigned count = 0;
    EACH_FUNCTION (function, module)
        count++;
    graph->nodes = g_new0(struct node, count + 1);
    EACH_FUNCTION (function, module) {
        if (LLVMGetIntrinsicID(function))
            continue;
        struct node *node = &graph->nodes[graph->node_count];
        *node = (struct node){function, graph->node_count++, !LLVMIsDeclaration(function),
                              .address_taken = is_address_taken(function)};
        g_hash_table_insert(graph->by_function, function, node);
    }
}

static void add_calls(struct call_graph *graph, const GPtrArray *instructions) {
    graph->call_count = instructions->len;
    graph->calls = g_new0(struct call, instructions->len + 1);
    // Backwards, so that the lists come out in the module's order.
    for (unsigned i = instructions->len; i-- > 0;) {
        struct call *call = &graph->calls[i];
        call->instruction = instructions->pdata[i];
        call->caller = node_of(graph, function_of(call->instruction));
        if (!call->caller)
            continue; // invalid IR: the body of an intrinsic
        call->callee = node_of(
            graph, resolve_function(LLVMGetCalledValue(call->instruction), &call->replaceable));
        call->next_from = call->caller->first_from;
        call->caller->first_from = call;
        if (call->callee) {
            call->next_to = call->callee->first_to;
            call->callee->first_to = call;
        }
    }
}

const struct call_graph *call_graph(struct unit *unit) {
    if (!unit->call_graph) {
        unit->call_graph = g_rc_box_new0(struct call_graph);
        unit->call_graph->by_function = g_hash_table_new(nullptr, nullptr);
        add_nodes(unit->call_graph, unit->module);
        add_calls(unit->call_graph, census(unit, CENSUS_CALLS));
    }
    return unit->call_graph;
}

struct call_graph *call_graph_keep(struct unit *unit) {
    call_graph(unit);
    return g_rc_box_acquire(unit->call_graph);
}

static void clear_graph(void *data) {
    struct call_graph *graph = data;
    g_hash_table_unref(graph->by_function);
    g_free(graph->nodes);
    g_free(graph->calls);
}

void call_graph_free(struct call_graph *graph) { g_rc_box_release_full(graph, clear_graph); }

struct node *node_of(const struct call_graph *graph, LLVMValueRef function) {
    return g_hash_table_lookup(graph->by_function, function);
}

bool calls_known_body(const struct call *call) {
    return call->callee && !call->replaceable && call->callee->has_body;
}

void spread_to_callers(const struct call_graph *graph, uint32_t *bits) {
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    EACH_NODE (node, graph)
        if (bits[node->index])
            g_ptr_array_add(work, node);
    EACH_ITEM (const struct node *, node, work) {
        EACH_CALL_TO (call, node) {
            uint32_t *caller = &bits[call->caller->index];
            if (!calls_known_body(call) || !(bits[node->index] & ~*caller))
                continue;
            *caller |= bits[node->index];
            g_ptr_array_add(work, call->caller);
        }
    }
}
