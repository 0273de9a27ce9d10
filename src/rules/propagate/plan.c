#include "rules/propagate/plan.h"

#include "ir/findings.h"
#include "rules/propagate/obstacles.h"

#include <limits.h>

static struct version *first_version(const struct plan *plan, LLVMValueRef function) {
    return g_hash_table_lookup(plan->by_function, function);
}

// A kernel has one version, under its own configuration, whoever calls it.
static struct version *find_version(const struct plan *plan, LLVMValueRef function,
                                    const struct target *configuration) {
    struct version *version = first_version(plan, function);
    while (version && version->configuration != configuration && !is_kernel(function))
        version = version->next;
    return version;
}

struct version *version_called(const struct plan *plan, LLVMValueRef callee,
                               const struct target *configuration) {
    bool replaceable;
    LLVMValueRef function = resolve_function(callee, &replaceable);
    struct version *version = function ? find_version(plan, function, configuration) : NULL;
    return version && !replaceable && !version->obstacle ? version : NULL;
}

static struct version *add_version(struct plan *plan, const struct node *node,
                                   const struct target *configuration,
                                   const struct version *caller) {
    struct version *version = g_new(struct version, 1);
    *version = (struct version){
        .route = {node->function, caller ? caller->route.entry : node->function,
                  caller ? &caller->route : NULL},
        .node = node,
        .configuration = configuration,
        .next = first_version(plan, node->function),
        .callees = g_ptr_array_new(),
        .callers = g_ptr_array_new(),
        .body = node->function,
    };
    g_hash_table_insert(plan->by_function, node->function, version);
    g_ptr_array_add(plan->versions, version);
    return version;
}

static void version_free(void *data) {
    struct version *version = data;
    g_ptr_array_unref(version->callees);
    g_ptr_array_unref(version->callers);
    g_free(version);
}

static const struct target *configuration_for(struct plan *plan, struct target target) {
    EACH_ITEM (const struct target *, known, plan->configurations)
        if (known->wave_size == target.wave_size && g_strcmp0(known->cpu, target.cpu) == 0)
            return known;
    struct target *added = g_memdup2(&target, sizeof target);
    g_ptr_array_add(plan->configurations, added);
    return added;
}

static void add_kernels(struct unit *unit, struct plan *plan) {
    EACH_NODE (node, call_graph(unit)) {
        if (!is_kernel(node->function) || LLVMIsDeclaration(node->function) ||
            is_ignored(unit, node->function))
            continue;
        struct target target = target_of(unit->settings, node->function);
        if (has_valid_wave_size(target))
            add_version(plan, node, configuration_for(plan, target), NULL);
    }
}

static void add_callees(struct unit *unit, struct plan *plan, struct version *caller,
                        GHashTable *unclonable) {
    EACH_CALL_FROM (call, caller->node) {
        if (!calls_known_body(call))
            continue;
        LLVMValueRef function = call->callee->function;
        struct version *callee = find_version(plan, function, caller->configuration);
        if (!callee && is_entry_point(function))
            continue;
        if (!callee) {
            callee = add_version(plan, call->callee, caller->configuration, caller);
            callee->obstacle = obstacle_to(unit, call->callee, *caller->configuration);
            if (!callee->obstacle && g_hash_table_contains(unclonable, function))
                callee->obstacle = OBSTACLE_UNCLONABLE;
        }
        g_ptr_array_add(caller->callees, callee);
        g_ptr_array_add(callee->callers, caller);
    }
}

enum bound { GROUP_LEAST, GROUP_MOST, OCCUPANCY_LEAST, OCCUPANCY_MOST, BOUND_COUNT };

static unsigned *bound_of(struct version *version, enum bound bound) {
    struct range *range = bound <= GROUP_MOST ? &version->group_size : &version->occupancy;
    return bound == GROUP_LEAST || bound == OCCUPANCY_LEAST ? &range->least : &range->most;
}

static struct range occupancy_of(LLVMValueRef function) {
    struct range range;
    bool given = parse_range(string_attribute(function, OCCUPANCY_KEY), true, &range);
    if (!given || !range.least)
        return (struct range){0, UINT_MAX};
    return (struct range){range.least, range.most ? range.most : UINT_MAX};
}

struct source {
    struct version *kernel;
    unsigned value;
};

static int widest_first(const void *a, const void *b, void *is_least) {
    unsigned first = ((const struct source *)a)->value;
    unsigned second = ((const struct source *)b)->value;
    int ascending = (first > second) - (first < second);
    return is_least ? ascending : -ascending;
}

// The kernel with the widest bound claims all that it reaches first, so each version is visited
// once, however many kernels reach it.
static void cover_bound(const struct plan *plan, enum bound bound) {
    g_autoptr(GArray) sources = g_array_new(false, false, sizeof(struct source));
    EACH_ITEM (struct version *, version, plan->versions) {
        if (version->route.caller)
            break;
        struct version own = {.group_size = work_group_range(version->body),
                              .occupancy = occupancy_of(version->body)};
        g_array_append_vals(sources, &(struct source){version, *bound_of(&own, bound)}, 1);
    }
    g_array_sort_with_data(sources, widest_first,
                           GINT_TO_POINTER(bound == GROUP_LEAST || bound == OCCUPANCY_LEAST));

    g_autoptr(GPtrArray) work = g_ptr_array_new();
    for (unsigned i = 0; i < sources->len; i++) {
        struct source source = g_array_index(sources, struct source, i);
        g_ptr_array_add(work, source.kernel);
        while (work->len) {
            struct version *version = g_ptr_array_steal_index(work, work->len - 1);
            if (version->bounds_set & 1U << bound)
                continue;
            version->bounds_set |= 1U << bound;
            *bound_of(version, bound) = source.value;
            g_ptr_array_extend(work, version->callees, NULL, NULL);
        }
    }
}

static bool same_range(struct range a, struct range b) {
    return a.least == b.least && a.most == b.most;
}

struct difference difference_of(const struct unit *unit, const struct version *version) {
    LLVMValueRef function = version->route.function;
    const struct target *wanted = version->configuration;
    struct target own = target_under(unit->settings, function, wanted->cpu);
    return (struct difference){
        .own = own,
        .cpu = wanted->cpu && !target_of(unit->settings, function).cpu,
        .wave_size = wanted->wave_size && own.wave_size != wanted->wave_size,
        .group_size = !same_range(work_group_range(function), version->group_size),
        .occupancy = !same_range(occupancy_of(function), version->occupancy),
    };
}

static void mark_differing(const struct unit *unit, const struct plan *plan) {
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    EACH_ITEM (struct version *, version, plan->versions) {
        if (!version->route.caller || version->obstacle)
            continue;
        struct difference change = difference_of(unit, version);
        version->differs = change.cpu || change.wave_size || change.group_size || change.occupancy;
        if (version->differs)
            g_ptr_array_add(work, version);
    }
    EACH_ITEM (const struct version *, version, work) {
        EACH_ITEM (struct version *, caller, version->callers) {
            // A kernel's calls are redirected in place, so its own callers need not change.
            if (caller->differs || !caller->route.caller)
                continue;
            caller->differs = true;
            g_ptr_array_add(work, caller);
        }
    }
}

// Whether code that the plan does not control can run the function as it stands.
static bool is_exposed(const struct plan *plan, const struct node *node) {
    const struct version *version = first_version(plan, node->function);
    if (is_kernel(node->function))
        return !version;
    for (; version; version = version->next)
        if (version->obstacle)
            return true;
    return is_shader(node->function) || !is_local(node->function) || node->address_taken;
}

static bool *find_shared(const struct plan *plan, const struct call_graph *graph) {
    bool *shared = g_new0(bool, graph->node_count);
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    EACH_NODE (node, graph) {
        shared[node->index] = is_exposed(plan, node);
        if (shared[node->index])
            g_ptr_array_add(work, node);
    }
    EACH_ITEM (const struct node *, node, work) {
        EACH_CALL_FROM (call, node) {
            if (!call->callee || shared[call->callee->index] || is_kernel(call->callee->function))
                continue;
            shared[call->callee->index] = true;
            g_ptr_array_add(work, call->callee);
        }
    }
    return shared;
}

// Returns false if it had to add to `unclonable`, which calls for a new plan.
static bool choose_clones(const struct plan *plan, const struct call_graph *graph,
                          GHashTable *unclonable) {
    g_autofree bool *original_taken = find_shared(plan, graph);
    EACH_ITEM (const struct version *, version, plan->versions)
        original_taken[version->node->index] |= !version->differs;
    bool possible = true;
    EACH_ITEM (struct version *, version, plan->versions) {
        if (!version->differs)
            continue;
        version->cloned = original_taken[version->node->index];
        original_taken[version->node->index] = true;
        if (version->cloned && !can_clone(version->node)) {
            g_hash_table_add(unclonable, version->body);
            possible = false;
        }
    }
    return possible;
}

struct plan *plan_new(struct unit *unit) {
    g_autoptr(GHashTable) unclonable = g_hash_table_new(NULL, NULL);
    for (;;) {
        struct plan *plan = g_new(struct plan, 1);
        *plan = (struct plan){g_ptr_array_new_with_free_func(g_free),
                              g_ptr_array_new_with_free_func(version_free),
                              g_hash_table_new(NULL, NULL)};
        add_kernels(unit, plan);
        EACH_ITEM (struct version *, version, plan->versions)
            if (!version->obstacle)
                add_callees(unit, plan, version, unclonable);
        for (enum bound bound = 0; bound < BOUND_COUNT; bound++)
            cover_bound(plan, bound);
        mark_differing(unit, plan);
        if (choose_clones(plan, call_graph(unit), unclonable))
            return plan;
        plan_free(plan);
    }
}

void plan_free(struct plan *plan) {
    g_ptr_array_unref(plan->configurations);
    g_ptr_array_unref(plan->versions);
    g_hash_table_unref(plan->by_function);
    g_free(plan);
}
