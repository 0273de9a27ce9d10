#include "ir/edit.h"
#include "rules/propagate/leftovers.h"
#include "rules/rules.h"

#include <limits.h>

static void report_change(struct unit *unit, const struct version *version) {
    struct difference change = version->change;
    if (!change.cpu && !change.wave_size && !change.group_size && !change.occupancy)
        return;
    LLVMValueRef function = version->body;
    const char *receiver = version->cloned ? "a clone of it" : "it";
    struct target wanted = *version->configuration;
    unsigned wave_size = wanted.wave_size;
    struct target own = target_as_callee(unit->settings, function, wanted);
    bool wrong_target = change.wave_size || other_processor(own, wanted);
    const struct route *excluded = wrong_target ? nullptr : route_of_excluded_size(version);
    const struct route *route = excluded ? excluded : &version->route;
    const char *kernel = label_of(route->entry);
    // Most runs show no fix, and paths are slow to spell.
    bool shown = unit->settings->wants_fixes || change.named_wave_size;
    g_autofree char *path = shown ? describe_route(route) : g_strdup("");
    // The plan has left out the functions that opted out.
    [[maybe_unused]] bool allowed;
    if (change.wave_size && change.named_wave_size)
        allowed =
            report_override(unit, function,
                            "asks for another wave size than wave%u kernel '%s' (%s), so its "
                            "branches would mask the wrong lanes; %s becomes wave%u, so check "
                            "that no constant in it assumes the old size",
                            wave_size, kernel, path, receiver, wave_size);
    else if (change.wave_size)
        allowed = report_fix(unit, function, SEVERITY_ERROR,
                             "lacks the wave size of wave%u kernel '%s' (%s), so its branches mask "
                             "the wrong lanes; give %s +wavefrontsize%u",
                             wave_size, kernel, path, receiver, wave_size);
    else if (wrong_target)
        allowed = report_fix(unit, function, SEVERITY_ERROR,
                             "names no processor, so --mcpu builds it for %s although kernel '%s' "
                             "(%s) is for %s; give %s the kernel's",
                             own.cpu, kernel, path, wanted.cpu, receiver);
    else if (excluded)
        allowed =
            report_fix(unit, function, SEVERITY_ERROR,
                       "is not built for all the work-group sizes of kernel '%s' (%s), so it may "
                       "lack a barrier; give %s the range %u,%u",
                       kernel, path, receiver, version->group_size.least, version->group_size.most);
    else
        allowed = report_fix(unit, function, SEVERITY_NOTE,
                             "is not built for the %s of its kernels, such as '%s' (%s), which can "
                             "cost registers and speed; give %s theirs",
                             change.cpu          ? "processor"
                             : change.group_size ? "work-group size"
                                                 : "waves per EU",
                             kernel, path, receiver);
}

static void set_range(struct unit *unit, LLVMValueRef function, const char *key,
                      struct range range) {
    g_autofree char *text = range.most == UINT_MAX
                                ? g_strdup_printf("%u", range.least)
                                : g_strdup_printf("%u,%u", range.least, range.most);
    edit_set_attribute(unit, function, key, range.least ? text : nullptr);
}

static void set_attributes(struct unit *unit, const struct version *version) {
    LLVMValueRef function = version->body;
    if (version->change.cpu)
        edit_set_attribute(unit, function, CPU_KEY, version->configuration->cpu);
    if (version->change.wave_size) {
        g_autofree char *features =
            features_with_wave_size(function, version->configuration->wave_size);
        edit_set_attribute(unit, function, FEATURES_KEY, features);
    }
    if (version->change.group_size)
        set_range(unit, function, GROUP_SIZE_KEY, version->group_size);
    if (version->change.occupancy)
        set_range(unit, function, OCCUPANCY_KEY, version->occupancy);
}

static void redirect_calls(struct unit *unit, const struct plan *plan,
                           const struct version *caller) {
    if (caller->caller && !caller->differs)
        return;
    // A clone has the instructions of its origin, in the same order.
    LLVMValueRef own = first_instruction(caller->body);
    LLVMValueRef original = first_instruction(caller->route.function);
    EACH_CALL_FROM (call, caller->node) {
        const struct version *callee = version_called(plan, caller, call);
        if (!callee || !callee->cloned)
            continue;
        for (; original != call->instruction; original = next_instruction(original))
            own = next_instruction(own);
        edit_set_callee(unit, own, callee->body);
    }
}

// A clone is named after what sets it apart from its origin.
static const char *suffix_for(const struct version *version) {
    if (version->change.wave_size)
        return version->configuration->wave_size == 64 ? "wave64" : "wave32";
    return version->change.cpu ? version->configuration->cpu : "clone";
}

static void run(struct unit *unit) {
    if (!has_kernel(unit->module))
        return;
    struct plan *plan = plan_new(unit);
    report_leftovers(unit, plan);
    // The module's order is that of its memory, which makes it much the fastest.
    EACH_NODE (node, plan->graph)
        EACH_VERSION (version, plan, node)
            if (version->differs)
                report_change(unit, version);
    // All clones come first, so that each is of an unedited body.
    EACH_NODE (node, plan->graph)
        EACH_VERSION (version, plan, node)
            if (version->cloned)
                version->body = edit_clone(unit, version->body, suffix_for(version));
    EACH_NODE (node, plan->graph) {
        EACH_VERSION (version, plan, node) {
            if (version->differs)
                set_attributes(unit, version);
            redirect_calls(unit, plan, version);
        }
    }
    plan_free(plan);
}

const struct rule propagate_attributes_rule = {
    .name = "propagate-attributes",
    .summary = "give callees their kernel's wave size, processor and ranges",
    .explanation =
        "llc compiles each function by its own attributes. A callee without its kernel's wave size "
        "lets half of the lanes ignore its branches, and one without its work-group range may "
        "spill or lose a barrier. Kernels pass these, the processor and the waves per EU down "
        "their direct calls. Shaders pass nothing.\n\n"
        "A function that only kernels use is edited in place. One that a shader or outside code "
        "can reach stays as it is, and the kernels call an internal clone, one for each processor "
        "and wave size. What cannot be mended is reported with its call path: another processor, "
        "a body written for its wave size, a function that the linker may replace, or another "
        "denormal mode. Run this rule before opt, which folds the wave size into the code.",
    .before = "define internal void @helper()\n"
              "define amdgpu_kernel void @k()  ; calls @helper\n"
              "    \"target-features\"=\"+wavefrontsize64\"",
    .after = "define internal void @helper()\n"
             "    \"target-features\"=\"+wavefrontsize64\"",
    .run = run,
};
