#include "ir/edit.h"
#include "ir/target.h"
#include "rules/rules.h"

#include <inttypes.h>
#include <string.h>

static constexpr int MOST_TYPING_SLIPS = 2;
static constexpr int LONGEST_NAME = 48;

// Levenshtein distance, ignoring case and the choice of separator.
static unsigned typing_slips(const char *written, const char *known) {
    unsigned row[LONGEST_NAME + 1];
    size_t length = strlen(known);
    for (unsigned j = 0; j <= length; j++)
        row[j] = j;
    for (; *written; written++) {
        int letter = *written == '_' ? '-' : g_ascii_tolower(*written);
        unsigned diagonal = row[0]++;
        for (unsigned j = 1; j <= length; j++) {
            unsigned replaced = diagonal + (letter != known[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

static const char *intended_name(const char *key) {
    static const char *const known[] = {GROUP_SIZE_KEY, OCCUPANCY_KEY, "uniform-work-group-size",
                                        "amdgpu-max-num-workgroups", nullptr};
    if (g_strv_contains(known, key))
        return nullptr;
    if (strcmp(key, "amdgpu-max-work-group-size") == 0)
        return GROUP_SIZE_KEY; // its forerunner, which LLVM no longer reads
    for (const char *const *name = known; *name; name++)
        if (strlen(key) + MOST_TYPING_SLIPS >= strlen(*name) &&
            strlen(key) <= strlen(*name) + MOST_TYPING_SLIPS &&
            typing_slips(key, *name) <= MOST_TYPING_SLIPS)
            return *name;
    return nullptr;
}

static void check_spelling(struct unit *unit, LLVMValueRef kernel) {
    unsigned count = LLVMGetAttributeCountAtIndex(kernel, LLVMAttributeFunctionIndex);
    g_autofree LLVMAttributeRef *attributes = g_new(LLVMAttributeRef, count);
    LLVMGetAttributesAtIndex(kernel, LLVMAttributeFunctionIndex, attributes);
    for (unsigned i = 0; i < count; i++) {
        unsigned length = 0;
        const char *key = LLVMIsStringAttribute(attributes[i])
                              ? LLVMGetStringAttributeKind(attributes[i], &length)
                              : nullptr;
        const char *intended = length ? intended_name(key) : nullptr;
        if (intended)
            report(unit, kernel, SEVERITY_WARNING,
                   "LLVM does not know the attribute \"%s\", so it has no effect; write \"%s\"",
                   key, intended);
    }
}

static void check_size(struct unit *unit, LLVMValueRef kernel) {
    uint64_t size = required_work_group_size(kernel);
    const char *given = string_attribute(kernel, GROUP_SIZE_KEY);
    struct range range;
    if (size > LARGEST_WORK_GROUP) {
        report(unit, kernel, SEVERITY_ERROR,
               "!reqd_work_group_size asks for %" PRIu64 " work-items and no work-group holds more "
               "than %d, so the kernel cannot be launched; make it smaller",
               size, LARGEST_WORK_GROUP);
    } else if (size && parse_range(given, false, &range)) {
        if (size < range.least || size > range.most)
            report(unit, kernel, SEVERITY_ERROR,
                   "!reqd_work_group_size asks for %" PRIu64 " work-items but \"" GROUP_SIZE_KEY
                   "\" is \"%s\", so the code is built for a size that is never launched; make "
                   "them agree",
                   size, given);
    } else if (size && !given) {
        g_autofree char *exact = g_strdup_printf("%" PRIu64 ",%" PRIu64, size, size);
        if (report_fix(unit, kernel, SEVERITY_NOTE,
                       "registers are budgeted for 1024 work-items although !reqd_work_group_size "
                       "fixes the size, which can spill; set \"" GROUP_SIZE_KEY "\"=\"%s\"",
                       exact))
            edit_set_attribute(unit, kernel, GROUP_SIZE_KEY, exact);
    }
}

static void run(struct unit *unit) {
    EACH_FUNCTION (function, unit->module) {
        if (!is_kernel(function) || LLVMIsDeclaration(function))
            continue;
        check_spelling(unit, function);
        check_size(unit, function);
    }
}

const struct rule work_group_size_rule = {
    .name = "work-group-size",
    .summary = "derive the work-group range from !reqd_work_group_size",
    .explanation =
        "The back end budgets registers by \"amdgpu-flat-work-group-size\" alone. Without it a "
        "kernel is built for 1024 work-items and may spill, even if !reqd_work_group_size says "
        "64.\n\n"
        "An attribute that is present is never changed. One that excludes the required size is an "
        "error, and a near miss of an attribute's name is a warning.",
    .before = "define amdgpu_kernel void @k() !reqd_work_group_size !0\n"
              "!0 = !{i32 8, i32 8, i32 1}",
    .after = "define amdgpu_kernel void @k()\n"
             "    \"amdgpu-flat-work-group-size\"=\"64,64\" !reqd_work_group_size !0",
    .repairs = true,
    .run = run,
};
