#include "rules/propagate/leftovers.h"

#include "ir/findings.h"

#include <string.h>

bool excludes_sizes(LLVMValueRef function, struct range launched) {
    struct range own = work_group_range(function);
    return own.least > launched.least || own.most < launched.most;
}

// What goes wrong if the function runs as it stands, or NULL.
static char *describe_mismatch(const struct unit *unit, const struct version *version) {
    struct difference difference = difference_of(unit, version);
    const struct target *wanted = version->configuration;
    if (wanted->cpu && strcmp(difference.own.cpu, wanted->cpu) != 0)
        return g_strdup_printf("is for %s, so %s would run another processor's instructions",
                               difference.own.cpu, wanted->cpu);
    if (difference.wave_size && difference.own.wave_size)
        return g_strdup_printf("is wave%u under a wave%u kernel, so its branches mask the wrong "
                               "lanes",
                               difference.own.wave_size, wanted->wave_size);
    if (difference.wave_size)
        return g_strdup_printf(
            "may not be wave%u like the kernel, and its branches would then mask "
            "the wrong lanes",
            wanted->wave_size);
    if (excludes_sizes(version->route.function, version->group_size))
        return g_strdup_printf("is not built for work-groups of %u to %u, so it may lack a barrier "
                               "or take too many registers",
                               version->group_size.least, version->group_size.most);
    return NULL;
}

static void report_mismatch(struct unit *unit, const struct version *version, const char *remedy) {
    LLVMValueRef function = version->route.function;
    g_autofree char *mismatch = describe_mismatch(unit, version);
    if (!mismatch || is_ignored(unit, function) || !claim_fault(unit, function))
        return;
    g_autofree char *path = describe_route(&version->route);
    report(unit, function, SEVERITY_ERROR, "kernel '%s' calls '%s' (%s), which %s; %s",
           label_of(version->route.entry), label_of(function), path, mismatch, remedy);
}

static const char *remedy_for(enum obstacle obstacle) {
    switch (obstacle) {
    case OBSTACLE_WRITTEN_FOR_WAVE_SIZE:
        return "its body is written for its wave size, so write one for the kernel's";
    case OBSTACLE_UNCLONABLE:
        return "it has a block address or an assembly label and cannot be cloned, so give it the "
               "kernel's attributes";
    default:
        return "give it the kernel's \"" CPU_KEY "\", or none";
    }
}

static void check_replaceable_call(struct unit *unit, const struct version *caller,
                                   const struct call *call) {
    LLVMValueRef function = call->callee->function;
    if (LLVMIsDeclaration(function) || is_entry_point(function))
        return;
    struct version callee = *caller;
    callee.route = (struct route){function, caller->route.entry, &caller->route};
    report_mismatch(unit, &callee,
                    "the linker may replace it, so give every definition the kernel's attributes");
}

// For each function type, one address-taken function for each wave size: unknown, 32 and 64.
static GHashTable *possible_targets(struct unit *unit) {
    GHashTable *by_type = g_hash_table_new_full(NULL, NULL, NULL, g_free);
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
            by_size[i] ? target_under(unit->settings, by_size[i], wanted->cpu).wave_size : 0;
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
    return callee.ieee != kernel.ieee ? "amdgpu-ieee" : NULL;
}

// Walks once for all the kernels that have the same modes.
static void check_modes(struct unit *unit, const GPtrArray *kernels, bool *warned) {
    const struct node *first = kernels->pdata[0];
    struct float_modes modes = float_modes_of(unit->settings, first->function);
    g_autofree struct route *routes = g_new0(struct route, call_graph(unit)->node_count);
    g_autoptr(GPtrArray) work = g_ptr_array_copy((GPtrArray *)kernels, NULL, NULL);
    EACH_ITEM (const struct node *, kernel, kernels)
        routes[kernel->index] = (struct route){kernel->function, kernel->function, NULL};
    EACH_ITEM (const struct node *, node, work) {
        const struct route *route = &routes[node->index];
        const char *key = differing_mode(float_modes_of(unit->settings, node->function), modes);
        if (key && !warned[node->index]) {
            warned[node->index] = true;
            g_autofree char *path = describe_route(route);
            report(unit, node->function, SEVERITY_WARNING,
                   "kernel '%s' calls '%s' (%s), which has another \"%s\" and so runs in a mode "
                   "that it was not built for; give both the same%s",
                   label_of(route->entry), label_of(node->function), path, key,
                   g_str_has_prefix(key, "denormal") ? ", or make the callee's dynamic" : "");
        }
        EACH_CALL_FROM (call, node) {
            if (!calls_known_body(call) || routes[call->callee->index].entry ||
                is_entry_point(call->callee->function) || !call_is_reached(unit, call))
                continue;
            routes[call->callee->index] =
                (struct route){call->callee->function, route->entry, route};
            g_ptr_array_add(work, call->callee);
        }
    }
}

static void report_mode_differences(struct unit *unit, const struct plan *plan) {
    g_autoptr(GHashTable) by_modes = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    EACH_ITEM (const struct version *, version, plan->versions) {
        if (version->route.caller)
            break;
        struct float_modes modes = float_modes_of(unit->settings, version->body);
        void *key =
            GUINT_TO_POINTER(modes.single.output | modes.single.input << 2 |
                             modes.other.output << 4 | modes.other.input << 6 | modes.ieee << 8);
        if (!g_hash_table_contains(by_modes, key)) {
            g_ptr_array_add(groups, g_ptr_array_new());
            g_hash_table_insert(by_modes, key, groups->pdata[groups->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_modes, key), (void *)version->node);
    }
    g_autofree bool *warned = g_new0(bool, call_graph(unit)->node_count);
    EACH_ITEM (const GPtrArray *, kernels, groups)
        check_modes(unit, kernels, warned);
}

void report_leftovers(struct unit *unit, const struct plan *plan) {
    g_autoptr(GHashTable) targets = possible_targets(unit);
    EACH_ITEM (const struct version *, version, plan->versions) {
        if (!route_to(unit, version->node))
            continue;
        if (version->obstacle) {
            report_mismatch(unit, version, remedy_for(version->obstacle));
            continue;
        }
        EACH_CALL_FROM (call, version->node) {
            if (!call_is_reached(unit, call))
                continue;
            if (!call->callee)
                check_indirect_call(unit, version, call->instruction, targets);
            else if (call->replaceable)
                check_replaceable_call(unit, version, call);
        }
    }
    report_mode_differences(unit, plan);
}
