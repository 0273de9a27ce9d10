#include "ir/edit.h"
#include "rules/propagate/leftovers.h"
#include "rules/rules.h"

#include <limits.h>

static void report_change(struct unit *unit, const struct version *version) {
    struct difference change = difference_of(unit, version);
    if (!change.cpu && !change.wave_size && !change.group_size && !change.occupancy)
        return;
    LLVMValueRef function = version->body;
    const char *kernel = label_of(version->route.entry);
    const char *receiver = version->cloned ? "a clone of it" : "it";
    unsigned wave_size = version->configuration->wave_size;
    g_autofree char *path = describe_route(&version->route);
    // The plan has left out the functions that opted out.
    G_GNUC_UNUSED bool allowed;
    if (change.wave_size && change.own.names_wave_size)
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
    else if (excludes_sizes(function, version->group_size))
        allowed =
            report_fix(unit, function, SEVERITY_ERROR,
                       "is not built for all the work-group sizes of its kernels, such as "
                       "'%s' (%s), so it may lack a barrier; give %s the range %u,%u",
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
    edit_set_attribute(unit, function, key, range.least ? text : NULL);
}

static void set_attributes(struct unit *unit, struct version version) {
    LLVMValueRef function = version.body;
    version.route.function = function;
    struct difference change = difference_of(unit, &version);
    if (change.cpu)
        edit_set_attribute(unit, function, CPU_KEY, version.configuration->cpu);
    if (change.wave_size) {
        g_autofree char *features =
            features_with_wave_size(function, version.configuration->wave_size);
        edit_set_attribute(unit, function, FEATURES_KEY, features);
    }
    if (change.group_size)
        set_range(unit, function, GROUP_SIZE_KEY, version.group_size);
    if (change.occupancy)
        set_range(unit, function, OCCUPANCY_KEY, version.occupancy);
}

static void redirect_calls(struct unit *unit, const struct plan *plan,
                           const struct version *caller) {
    bool calls_clone = false;
    EACH_ITEM (const struct version *, callee, caller->callees)
        calls_clone |= callee->cloned;
    if (!calls_clone)
        return;
    EACH_INSTRUCTION (instruction, caller->body) {
        const struct version *callee =
            is_call(instruction)
                ? version_called(plan, LLVMGetCalledValue(instruction), caller->configuration)
                : NULL;
        if (callee && callee->cloned)
            edit_set_callee(unit, instruction, callee->body);
    }
}

static void run(struct unit *unit) {
    if (!has_kernel(unit->module))
        return;
    struct plan *plan = plan_new(unit);
    report_leftovers(unit, plan);
    EACH_ITEM (const struct version *, version, plan->versions)
        if (version->differs)
            report_change(unit, version);

    // All clones come first, so that each is of an unedited body.
    EACH_ITEM (struct version *, version, plan->versions) {
        unsigned wave_size = version->configuration->wave_size;
        if (version->cloned)
            version->body = edit_clone(unit, version->body,
                                       wave_size == 64 ? "wave64"
                                       : wave_size     ? "wave32"
                                                       : "clone");
    }
    EACH_ITEM (const struct version *, version, plan->versions) {
        if (version->differs)
            set_attributes(unit, *version);
        redirect_calls(unit, plan, version);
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
