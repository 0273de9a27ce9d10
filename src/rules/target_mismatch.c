#include "ir/reach.h"
#include "ir/target.h"
#include "rules/rules.h"

#include <string.h>

static void check_entry(struct unit *unit, LLVMValueRef entry) {
    struct target target = target_of(unit->settings, entry);
    if (has_valid_wave_size(target))
        return;
    if (target.wave_size)
        report(unit, entry, SEVERITY_ERROR,
               "asks for wave%u, which %s lacks, so the back end drops or refuses the function; "
               "remove +wavefrontsize%u",
               target.wave_size, target.cpu, target.wave_size);
    else
        report(unit, entry, SEVERITY_ERROR,
               "asks for both wave sizes, which the back end refuses; keep one of +wavefrontsize32 "
               "and +wavefrontsize64");
}

static bool other_processor(struct target a, struct target b) {
    return a.cpu && b.cpu && strcmp(a.cpu, b.cpu) != 0;
}

static bool other_wave_size(struct target a, struct target b) {
    return a.wave_size && b.wave_size && a.wave_size != b.wave_size;
}

static void check_call(struct unit *unit, const struct call *call, struct target entry,
                       struct target caller) {
    if (!call->callee || !call_is_reached(unit, call) || is_ignored(unit, call->instruction))
        return;
    LLVMValueRef function = call->callee->function;
    if (LLVMIsDeclaration(function) || is_entry_point(function) || is_ignored(unit, function))
        return;
    // A callee that agrees with the entry point is not at fault, whatever its caller does.
    struct target callee = target_under(unit->settings, function, entry.cpu);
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
    }
}

static void run(struct unit *unit) {
    const struct call_graph *graph = call_graph(unit);
    EACH_NODE (node, graph) {
        const struct route *route = route_to(unit, node);
        if (!route || LLVMIsDeclaration(node->function))
            continue;
        if (!route->caller)
            check_entry(unit, node->function);
        struct target entry = target_of(unit->settings, route->entry);
        struct target caller = target_under(unit->settings, node->function, entry.cpu);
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
        "an entry point that asks for a wave size which its processor lacks.\n\n"
        "Code that no entry point reaches, or that sits behind a test of the target, is fine.",
    .before = "define amdgpu_kernel void @k() \"target-cpu\"=\"gfx90a\"\n"
              "    \"target-features\"=\"+wavefrontsize32\"",
    .after = "define amdgpu_kernel void @k() \"target-cpu\"=\"gfx90a\"",
    .run = run,
};
