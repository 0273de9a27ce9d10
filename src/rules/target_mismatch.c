#include "ir/reach.h"
#include "ir/target.h"
#include "rules/rules.h"

static void report_invalid_wave_size(struct unit *unit, LLVMValueRef function,
                                     struct target target) {
    if (target.wave_size)
        report(unit, function, SEVERITY_ERROR,
               "asks for wave%u, which %s lacks, so the back end drops or refuses the function; "
               "remove its wavefrontsize features",
               target.wave_size, target.cpu);
    else
        report(unit, function, SEVERITY_ERROR,
               "asks for both wave sizes, which the back end refuses; keep one of +wavefrontsize32 "
               "and +wavefrontsize64");
}

static void check_call(struct unit *unit, const struct call *call, struct target entry,
                       struct target caller) {
    if (!call->callee || !call_is_reached(unit, call) || is_ignored(unit, call->instruction))
        return;
    LLVMValueRef function = call->callee->function;
    if (!call->callee->has_body || is_entry_point(function) || is_ignored(unit, function))
        return;
    // A callee that agrees with the entry point is not at fault, whatever its caller does.
    struct target callee = target_as_callee(unit->settings, function, entry);
    const char *caller_name = label_of(call->caller->function);
    if (other_processor(callee, caller) && other_processor(callee, entry)) {
        if (claim_fault(unit, function))
            report(unit, call->instruction, SEVERITY_ERROR,
                   "'%s' is for %s but calls '%s', which is for %s, so one GPU runs another's "
                   "instructions; give both the same \"" CPU_KEY "\"",
                   caller_name, caller.cpu, label_of(function), callee.cpu);
    } else if (other_wave_size(callee, caller) && other_wave_size(callee, entry)) {
        if (claim_fault(unit, function))
            report(unit, call->instruction, SEVERITY_ERROR,
                   "'%s' is wave%u but calls '%s', which is wave%u, so branches there mask the "
                   "wrong lanes; give both the same wave size",
                   caller_name, caller.wave_size, label_of(function), callee.wave_size);
    } else if (!has_valid_wave_size(callee) && claim_fault(unit, function)) {
        report_invalid_wave_size(unit, function, callee);
    }
}

// Whether a function can have a fault under some entry point. Most cannot, which saves the walk
// from the entry points.
static bool is_suspect(const struct node *node, const struct target *targets) {
    struct target own = targets[node->index];
    EACH_CALL_FROM (call, node) {
        if (!call->callee || !call->callee->has_body)
            continue;
        struct target callee = targets[call->callee->index];
        if (callee.wave_size != own.wave_size || g_strcmp0(callee.cpu, own.cpu) != 0 ||
            !has_valid_wave_size(callee))
            return true;
    }
    return !has_valid_wave_size(own);
}

static void run(struct unit *unit) {
    const struct call_graph *graph = call_graph(unit);
    g_autofree struct target *targets = g_new0(struct target, graph->node_count);
    EACH_NODE (node, graph)
        targets[node->index] = target_of(unit->settings, node->function);
    EACH_NODE (node, graph) {
        const struct route *route =
            node->has_body && is_suspect(node, targets) ? route_to(unit, node) : nullptr;
        if (!route)
            continue;
        struct target entry = target_of(unit->settings, route->entry);
        if (!route->caller && !has_valid_wave_size(entry))
            report_invalid_wave_size(unit, node->function, entry);
        struct target caller = target_as_callee(unit->settings, node->function, entry);
        if (has_valid_wave_size(entry) && !is_ignored(unit, route->entry))
            EACH_CALL_FROM (call, node)
                check_call(unit, call, entry, caller);
    }
}

const struct rule target_mismatch_rule = {
    .name = "target-mismatch",
    .summary = "report calls across wave sizes or processors",
    .explanation =
        "llc compiles each function for its own processor and wave size, and does not compare "
        "caller and callee. A wave32 function under a wave64 caller lets half of the lanes ignore "
        "its branches. This rule reports what propagate-attributes leaves, as under shaders, and "
        "a function that asks for a wave size which its processor lacks.\n\n"
        "Code that no entry point reaches, or that sits behind a test of the target, is fine.",
    .before = "define amdgpu_kernel void @k() \"target-cpu\"=\"gfx90a\"\n"
              "    \"target-features\"=\"+wavefrontsize32\"",
    .after = "define amdgpu_kernel void @k() \"target-cpu\"=\"gfx90a\"",
    .run = run,
};
