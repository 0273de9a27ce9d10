#include "rules/propagate/plan.h"

#include "ir/findings.h"
#include "rules/propagate/obstacles.h"

#include <limits.h>

// A kernel has one version, under its own configuration, whoever calls it.
static struct version *find_version(const struct plan *plan, const struct node *node,
                                    const struct target *configuration, bool pinned) {
    struct version *version = plan->by_node[node->index];
    while (version && version->caller &&
           (version->configuration != configuration || version->pinned != pinned))
        version = version->next;
    return version;
}

static bool is_pinned(const struct version *caller, const struct call *call) {
    return caller->obstacle || call->replaceable;
}

struct version *version_called(const struct plan *plan, const struct version *caller,
                               const struct call *call) {
    return call->callee
               ? find_version(plan, call->callee, caller->configuration, is_pinned(caller, call))
               : nullptr;
}

static struct version *add_version(struct plan *plan, const struct node *node,
                                   const struct target *configuration,
                                   const struct version *caller) {
    struct version *version = g_new(struct version, 1);
    *version = (struct version){
        .route = {node->function, caller ? caller->route.entry : node->function,
                  caller ? &caller->route : nullptr},
        .node = node,
        .configuration = configuration,
        .caller = caller,
        .callees = g_ptr_array_new(),
        .callers = g_ptr_array_new(),
        .index = plan->versions->len,
        .body = node->function,
    };
    struct version **last = &plan->by_node[node->index];
    while (*last)
        last = &(*last)->next;
    *last = version;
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
        if (!node->has_body || !is_kernel(node->function) || is_ignored(unit, node->function))
            continue;
        struct target target = target_of(unit->settings, node->function);
        // A host's processor, left over from the front end, is not one to spread.
        if (target.cpu && !g_str_has_prefix(target.cpu, "gfx"))
            target.cpu = nullptr;
        if (has_valid_wave_size(target))
            add_version(plan, node, configuration_for(plan, target), nullptr);
    }
}

static void follow_call(struct unit *unit, struct plan *plan, struct version *caller,
                        const struct call *call, bool guarded) {
    LLVMValueRef function = call->callee->function;
    struct version *callee = version_called(plan, caller, call);
    if (!callee && is_entry_point(function))
        return;
    if (!callee) {
        callee = add_version(plan, call->callee, caller->configuration, caller);
        callee->pinned = is_pinned(caller, call);
        callee->guarded = guarded;
        callee->obstacle = obstacle_to(unit, callee, call);
        if (!callee->obstacle && g_hash_table_contains(plan->unclonable, function))
            callee->obstacle = OBSTACLE_UNCLONABLE;
    }
    g_ptr_array_add(caller->callees, callee);
    g_ptr_array_add(callee->callers, caller);
}

// Follows either the calls that can run or those that cannot. Returns whether it left any.
static bool follow_calls(struct unit *unit, struct plan *plan, struct version *caller,
                         bool guarded) {
    if (caller->obstacle == OBSTACLE_IGNORED)
        return false;
    bool left = false;
    g_autoptr(GHashTable) live = nullptr;
    EACH_CALL_FROM (call, caller->node) {
        if (!call->callee || !call->callee->has_body)
            continue;
        if (guarded ==
            (caller->guarded || !can_run(call->instruction, *caller->configuration, &live)))
            follow_call(unit, plan, caller, call, guarded);
        else
            left = true;
    }
    return left;
}

// The calls that can run come first, so that whatever is found later is reached by none of them.
static void add_callees(struct unit *unit, struct plan *plan) {
    g_autoptr(GPtrArray) with_guards = g_ptr_array_new();
    EACH_ITEM (struct version *, version, plan->versions)
        if (follow_calls(unit, plan, version, false))
            g_ptr_array_add(with_guards, version);
    EACH_ITEM (struct version *, version, with_guards)
        follow_calls(unit, plan, version, true);
    EACH_ITEM (struct version *, version, plan->versions)
        if (version->guarded)
            follow_calls(unit, plan, version, true);
}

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

// LLVM 19 lets code call a kernel, which then runs with the sizes of whatever launched that code.
static unsigned own_bound(const struct version *kernel, enum bound bound, const bool *shared) {
    struct version own = {.group_size = work_group_range(kernel->body),
                          .occupancy = occupancy_of(kernel->body)};
    EACH_CALL_TO (call, kernel->node)
        if (shared[call->caller->index])
            own.group_size = (struct range){1, LARGEST_WORK_GROUP};
    return *bound_of(&own, bound);
}

static void claim_bound(struct version *version, const struct version *caller, enum bound bound,
                        struct source source, GPtrArray *work) {
    if (version->bounds_set & 1U << bound)
        return;
    version->bounds_set |= 1U << bound;
    *bound_of(version, bound) = source.value;
    if (bound <= GROUP_MOST)
        version->widest[bound] = (struct route){version->body, source.kernel->body,
                                                caller ? &caller->widest[bound] : nullptr};
    g_ptr_array_add(work, version);
}

// The kernel with the widest bound claims all that it reaches first, so each version is visited
// once, however many kernels reach it.
static void cover_bound(const struct plan *plan, enum bound bound, const bool *shared) {
    g_autoptr(GArray) sources = g_array_new(false, false, sizeof(struct source));
    EACH_ITEM (struct version *, version, plan->versions) {
        if (version->caller)
            break;
        struct source source = {version, own_bound(version, bound, shared)};
        g_array_append_val(sources, source);
    }
    g_array_sort_with_data(sources, widest_first,
                           GINT_TO_POINTER(bound == GROUP_LEAST || bound == OCCUPANCY_LEAST));

    g_autoptr(GPtrArray) work = g_ptr_array_new();
    for (unsigned i = 0; i < sources->len; i++) {
        struct source source = g_array_index(sources, struct source, i);
        g_ptr_array_set_size(work, 0);
        claim_bound(source.kernel, nullptr, bound, source, work);
        EACH_ITEM (const struct version *, caller, work)
            EACH_ITEM (struct version *, callee, caller->callees)
                claim_bound(callee, caller, bound, source, work);
    }
}

const struct route *route_of_excluded_size(const struct version *version) {
    struct range own = work_group_range(version->route.function);
    if (own.most < version->group_size.most)
        return &version->widest[GROUP_MOST];
    return own.least > version->group_size.least ? &version->widest[GROUP_LEAST] : nullptr;
}

static bool same_range(struct range a, struct range b) {
    return a.least == b.least && a.most == b.most;
}

static struct difference difference_of(const struct unit *unit, const struct version *version) {
    LLVMValueRef function = version->route.function;
    const struct target *wanted = version->configuration;
    struct target own = target_under(unit->settings, function, wanted->cpu);
    return (struct difference){
        .cpu = wanted->cpu && g_strcmp0(target_of(unit->settings, function).cpu, wanted->cpu) != 0,
        .wave_size = wanted->wave_size && own.wave_size != wanted->wave_size,
        .group_size = !same_range(work_group_range(function), version->group_size),
        .occupancy = !same_range(occupancy_of(function), version->occupancy),
        .named_wave_size = own.names_wave_size,
    };
}

static void mark_differing(const struct unit *unit, const struct plan *plan) {
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    EACH_NODE (node, plan->graph) {
        EACH_VERSION (version, plan, node) {
            if (!version->caller || version->obstacle)
                continue;
            struct difference change = version->change = difference_of(unit, version);
            version->differs =
                change.cpu || change.wave_size || change.group_size || change.occupancy;
            if (version->differs)
                g_ptr_array_add(work, version);
        }
    }
    EACH_ITEM (const struct version *, version, work) {
        EACH_ITEM (struct version *, caller, version->callers) {
            // A kernel's calls are redirected in place, so its own callers need not change.
            if (caller->differs || !caller->caller)
                continue;
            caller->differs = true;
            g_ptr_array_add(work, caller);
        }
    }
}

// Whether code that the plan does not control can run the function as it stands.
static bool is_exposed(const struct plan *plan, const struct node *node) {
    if (is_kernel(node->function))
        return !plan->by_node[node->index];
    EACH_VERSION (version, plan, node)
        if (version->obstacle)
            return true;
    return is_shader(node->function) || !is_local(node->function) || node->address_taken;
}

static bool *find_shared(const struct plan *plan) {
    const struct call_graph *graph = plan->graph;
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

// Returns false if it found more that is unclonable, which calls for a new plan.
static bool choose_clones(const struct plan *plan, bool *original_taken) {
    EACH_ITEM (const struct version *, version, plan->versions)
        original_taken[version->node->index] |= !version->differs;
    bool possible = true;
    EACH_ITEM (struct version *, version, plan->versions) {
        if (!version->differs)
            continue;
        version->cloned = original_taken[version->node->index];
        original_taken[version->node->index] = true;
        if (version->cloned && !can_clone(version->node)) {
            g_hash_table_add(plan->unclonable, version->body);
            possible = false;
        }
    }
    return possible;
}

struct plan *plan_new(struct unit *unit) {
    g_autoptr(GHashTable) unclonable = g_hash_table_new(nullptr, nullptr);
    for (;;) {
        struct plan *plan = g_new(struct plan, 1);
        *plan = (struct plan){
            .graph = call_graph_keep(unit),
            .configurations = g_ptr_array_new_with_free_func(g_free),
            .versions = g_ptr_array_new_with_free_func(version_free),
            .by_node = g_new0(struct version *, call_graph(unit)->node_count),
            .unclonable = g_hash_table_ref(unclonable),
        };
        add_kernels(unit, plan);
        add_callees(unit, plan);
        g_autofree bool *shared = find_shared(plan);
        for (enum bound bound = 0; bound < BOUND_COUNT; bound++)
            cover_bound(plan, bound, shared);
        mark_differing(unit, plan);
        if (choose_clones(plan, shared))
            return plan;
        plan_free(plan);
    }
}

void plan_free(struct plan *plan) {
    g_ptr_array_unref(plan->configurations);
    g_ptr_array_unref(plan->versions);
    g_free(plan->by_node);
    g_hash_table_unref(plan->unclonable);
    call_graph_free(plan->graph);
    g_free(plan);
}
