#include "ir/reach.h"

#include "ir/guards.h"

static constexpr int LONGEST_SHOWN_ROUTE = 12;

struct reach {
    struct route *routes; // by node
    bool *reached_calls;  // by call
};

bool can_run(LLVMValueRef instruction, struct target target, GHashTable **live) {
    LLVMValueRef function = function_of(instruction);
    if (LLVMGetInstructionParent(instruction) == LLVMGetFirstBasicBlock(function))
        return true;
    if (!*live)
        *live = live_blocks(function, target);
    return is_live(*live, instruction);
}

static void follow_calls(struct unit *unit, const struct node *node, GPtrArray *work) {
    struct reach *reach = unit->reach;
    const struct route *route = &reach->routes[node->index];
    if (!node->first_from)
        return;
    struct target target = target_of(unit->settings, route->entry);
    g_autoptr(GHashTable) live = nullptr;
    EACH_CALL_FROM (call, node) {
        if (!can_run(call->instruction, target, &live))
            continue;
        reach->reached_calls[call - unit->call_graph->calls] = true;
        if (!call->callee || reach->routes[call->callee->index].entry)
            continue;
        reach->routes[call->callee->index] =
            (struct route){call->callee->function, route->entry, route};
        g_ptr_array_add(work, call->callee);
    }
}

static const struct reach *reach_of(struct unit *unit) {
    if (unit->reach)
        return unit->reach;
    const struct call_graph *graph = call_graph(unit);
    unit->reach = g_new(struct reach, 1);
    unit->reach->routes = g_new0(struct route, graph->node_count);
    unit->reach->reached_calls = g_new0(bool, graph->call_count);

    g_autoptr(GPtrArray) work = g_ptr_array_new();
    EACH_NODE (node, graph) {
        if (!node->has_body || !is_entry_point(node->function))
            continue;
        unit->reach->routes[node->index] = (struct route){node->function, node->function, nullptr};
        g_ptr_array_add(work, node);
    }
    EACH_ITEM (const struct node *, node, work)
        follow_calls(unit, node, work);
    return unit->reach;
}

const struct route *route_to(struct unit *unit, const struct node *node) {
    const struct route *route = &reach_of(unit)->routes[node->index];
    return route->entry ? route : nullptr;
}

bool call_is_reached(struct unit *unit, const struct call *call) {
    return reach_of(unit)->reached_calls[call - unit->call_graph->calls];
}

void reach_free(struct reach *reach) {
    g_free(reach->routes);
    g_free(reach->reached_calls);
    g_free(reach);
}

char *describe_route(const struct route *route) {
    GString *text = g_string_new(nullptr);
    for (unsigned shown = 0; route->caller && shown < LONGEST_SHOWN_ROUTE; shown++) {
        g_string_prepend(text, label_of(route->function));
        g_string_prepend(text, " -> ");
        route = route->caller;
    }
    if (route->caller)
        g_string_prepend(text, " -> ...");
    g_string_prepend(text, label_of(route->entry));
    return g_string_free(text, false);
}
