#include "rules/propagate/leftovers.h"

#include "ir/findings.h"

// What goes wrong if the function runs as it stands, or null. Says by which route.
static char *describe_mismatch(const struct unit *unit, const struct version *version,
                               const struct route **route) {
    struct target wanted = *version->configuration;
    struct target own = target_as_callee(unit->settings, version->body, wanted);
    *route = &version->route;
    if (other_processor(own, wanted))
        return g_strdup_printf("is for %s, so %s would run another processor's instructions",
                               own.cpu, wanted.cpu);
    if (other_wave_size(own, wanted))
        return g_strdup_printf("is wave%u under a wave%u kernel, so its branches mask the wrong "
                               "lanes",
                               own.wave_size, wanted.wave_size);
    if (wanted.wave_size && !own.wave_size)
        return g_strdup_printf(
            "may not be wave%u like the kernel, and its branches would then mask "
            "the wrong lanes",
            wanted.wave_size);
    *route = route_of_excluded_size(version);
    if (*route)
        return g_strdup_printf("is not built for work-groups of %u to %u, so it may lack a barrier "
                               "or take too many registers",
                               version->group_size.least, version->group_size.most);
    return nullptr;
}

static const char *remedy_for(enum obstacle obstacle) {
    switch (obstacle) {
    case OBSTACLE_WRITTEN_FOR_WAVE_SIZE:
        return "its body is written for its wave size, so write one for the kernel's";
    case OBSTACLE_UNCLONABLE:
        return "a block address, an assembly label or a foreign convention rules out a clone, so "
               "give it the kernel's attributes";
    case OBSTACLE_REPLACEABLE:
        return "the linker may replace it, so give every definition the kernel's attributes";
    case OBSTACLE_CALLER_STAYS:
        return "its caller has to stay as it is, so give it the kernel's attributes";
    default:
        return "give it the kernel's \"" CPU_KEY "\", or none";
    }
}

// What only faulty functions call is part of their fault.
static bool has_sound_caller(const struct version *version, const bool *faulty) {
    EACH_ITEM (const struct version *, caller, version->callers)
        if (!faulty[caller->index] && !caller->guarded)
            return true;
    return false;
}

static void report_obstacle(struct unit *unit, const struct version *version) {
    const struct route *route;
    g_autofree char *mismatch = describe_mismatch(unit, version, &route);
    g_autofree char *path = describe_route(route);
    report(unit, version->body, SEVERITY_ERROR, "kernel '%s' calls '%s' (%s), which %s; %s",
           label_of(route->entry), label_of(version->body), path, mismatch,
           remedy_for(version->obstacle));
}

static void report_obstacles(struct unit *unit, const struct plan *plan) {
    g_autofree bool *faulty = g_new0(bool, plan->versions->len);
    EACH_ITEM (const struct version *, version, plan->versions) {
        if (!version->obstacle || version->obstacle == OBSTACLE_IGNORED || version->guarded)
            continue;
        const struct route *route;
        g_autofree char *mismatch = describe_mismatch(unit, version, &route);
        faulty[version->index] = mismatch != nullptr;
    }
    EACH_ITEM (const struct version *, version, plan->versions)
        if (faulty[version->index] && has_sound_caller(version, faulty) &&
            claim_fault(unit, version->body))
            report_obstacle(unit, version);
}

// For each function type, one address-taken function for each wave size: unknown, 32 and 64.
static GHashTable *possible_targets(struct unit *unit) {
    GHashTable *by_type = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    EACH_NODE (node, call_graph(unit)) {
        LLVMValueRef function = node->function;
        if (!node->address_taken || LLVMIsDeclaration(function) || is_entry_point(function))
            continue;
        LLVMTypeRef type = LLVMGlobalGetValueType(function);
        if (!g_hash_table_contains(by_type, type))
            g_hash_table_insert(by_type, type, g_new0(LLVMValueRef, 3));
        LLVMValueRef *by_size = g_hash_table_lookup(by_type, type);
        by_size[target_of(unit->settings, function).wave_size / 32] = function;
    }
    return by_type;
}

static void check_indirect_call(struct unit *unit, const struct version *caller, LLVMValueRef call,
                                GHashTable *targets) {
    const struct target *wanted = caller->configuration;
    const LLVMValueRef *by_size = g_hash_table_lookup(targets, LLVMGetCalledFunctionType(call));
    if (!by_size || !wanted->wave_size || LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
        return;
    for (unsigned i = 0; i < 3; i++) {
        unsigned size =
            by_size[i] ? target_as_callee(unit->settings, by_size[i], *wanted).wave_size : 0;
        if (!size || size == wanted->wave_size || !claim_fault(unit, call))
            continue;
        g_autofree char *path = describe_route(&caller->route);
        report(unit, call, SEVERITY_WARNING,
               "under wave%u kernel '%s' (%s) this indirect call may reach '%s', which is wave%u "
               "and would mask the wrong lanes; give its targets the kernel's wave size",
               wanted->wave_size, label_of(caller->route.entry), path, label_of(by_size[i]), size);
    }
}

static bool suits(struct denormal_mode callee, struct denormal_mode kernel) {
    return (callee.output == DENORMAL_DYNAMIC || callee.output == kernel.output) &&
           (callee.input == DENORMAL_DYNAMIC || callee.input == kernel.input);
}

static const char *differing_mode(struct float_modes callee, struct float_modes kernel) {
    if (!suits(callee.other, kernel.other))
        return "denormal-fp-math";
    if (!suits(callee.single, kernel.single))
        return "denormal-fp-math-f32";
    return callee.ieee != kernel.ieee ? "amdgpu-ieee" : nullptr;
}

// Walks once for all the kernels that have the same modes.
static void check_modes(struct unit *unit, const struct plan *plan, GPtrArray *work, bool *warned) {
    const struct version *first = work->pdata[0];
    struct float_modes modes = float_modes_of(unit->settings, first->body);
    g_autofree struct route *routes = g_new0(struct route, plan->versions->len);
    EACH_ITEM (const struct version *, kernel, work)
        routes[kernel->index] = kernel->route;
    EACH_ITEM (const struct version *, version, work) {
        const struct route *route = &routes[version->index];
        const char *key = differing_mode(float_modes_of(unit->settings, version->body), modes);
        if (key && !warned[version->node->index]) {
            warned[version->node->index] = true;
            g_autofree char *path = describe_route(route);
            report(unit, version->body, SEVERITY_WARNING,
                   "kernel '%s' calls '%s' (%s), which has another \"%s\" and so runs in a mode "
                   "that it was not built for; give both the same%s",
                   label_of(route->entry), label_of(version->body), path, key,
                   g_str_has_prefix(key, "denormal") ? ", or make the callee's dynamic" : "");
        }
        EACH_ITEM (struct version *, callee, version->callees) {
            if (routes[callee->index].entry || !callee->caller || callee->guarded)
                continue;
            routes[callee->index] = (struct route){callee->body, route->entry, route};
            g_ptr_array_add(work, callee);
        }
    }
}

static void report_mode_differences(struct unit *unit, const struct plan *plan) {
    g_autoptr(GHashTable) by_modes = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    EACH_ITEM (struct version *, version, plan->versions) {
        if (version->caller)
            break;
        struct float_modes modes = float_modes_of(unit->settings, version->body);
        void *key =
            GUINT_TO_POINTER(modes.single.output | modes.single.input << 2 |
                             modes.other.output << 4 | modes.other.input << 6 | modes.ieee << 8);
        if (!g_hash_table_contains(by_modes, key)) {
            g_ptr_array_add(groups, g_ptr_array_new());
            g_hash_table_insert(by_modes, key, groups->pdata[groups->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_modes, key), version);
    }
    g_autofree bool *warned = g_new0(bool, call_graph(unit)->node_count);
    EACH_ITEM (GPtrArray *, kernels, groups)
        check_modes(unit, plan, kernels, warned);
}

static void report_indirect_calls(struct unit *unit, const struct plan *plan) {
    g_autoptr(GHashTable) targets = possible_targets(unit);
    if (!g_hash_table_size(targets))
        return;
    EACH_ITEM (const struct version *, version, plan->versions) {
        if (version->guarded || version->obstacle)
            continue;
        g_autoptr(GHashTable) live = nullptr;
        EACH_CALL_FROM (call, version->node)
            if (!call->callee && can_run(call->instruction, *version->configuration, &live))
                check_indirect_call(unit, version, call->instruction, targets);
    }
}

void report_leftovers(struct unit *unit, const struct plan *plan) {
    report_obstacles(unit, plan);
    report_indirect_calls(unit, plan);
    report_mode_differences(unit, plan);
}
