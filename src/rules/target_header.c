#include "ir/target.h"
#include "rules/rules.h"

#include <llvm-c/Target.h>

// llc reads the system from the third part of a module's triple, and from no other.
static bool names_system(const char *triple) {
    g_auto(GStrv) parts = g_strsplit(triple, "-", 3);
    const char *system = g_strv_length(parts) == 3 ? parts[2] : "";
    return g_str_has_prefix(system, "amdhsa") || g_str_has_prefix(system, "amdpal") ||
           g_str_has_prefix(system, "mesa3d");
}

static void check_triple(struct unit *unit) {
    const char *triple = LLVMGetTarget(unit->module);
    if (*triple && !names_system(triple) && has_kernel(unit->module))
        report_header(unit, PLACE_TRIPLE, SEVERITY_WARNING,
                      "the triple \"%s\" has no GPU runtime as its third part, so kernels get no "
                      "HSA descriptor and "
                      "cannot be launched; use amdgcn-amd-amdhsa",
                      triple);
}

static bool allocates_on_stack(const char *layout) {
    g_auto(GStrv) parts = g_strsplit(layout, "-", -1);
    return g_strv_contains((const char *const *)parts, "A5");
}

static void check_layout(struct unit *unit) {
    static const struct {
        enum address_space space;
        unsigned bytes;
    } pointers[] = {{SPACE_FLAT, 8},
                    {SPACE_GLOBAL, 8},
                    {SPACE_LDS, 4},
                    {SPACE_CONSTANT, 8},
                    {SPACE_PRIVATE, 4}};
    const char *text = LLVMGetDataLayoutStr(unit->module);
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(unit->module);
    for (unsigned i = 0; i < G_N_ELEMENTS(pointers); i++) {
        unsigned bytes = LLVMPointerSizeForAS(layout, pointers[i].space);
        if (bytes == pointers[i].bytes)
            continue;
        report_header(unit, PLACE_LAYOUT, SEVERITY_ERROR,
                      "the data layout gives pointers in address space %d %u bytes and the GPU "
                      "gives them %u, so opt and llc disagree on where fields lie; use AMDGPU's "
                      "layout, or none",
                      pointers[i].space, bytes, pointers[i].bytes);
        return;
    }
    if (!allocates_on_stack(text))
        report_header(unit, PLACE_LAYOUT, SEVERITY_ERROR,
                      "the data layout lacks A5, so opt puts new stack slots in an address space "
                      "that does not compile; use AMDGPU's layout, or none");
}

static void run(struct unit *unit) {
    check_triple(unit);
    check_layout(unit);
}

const struct rule target_header_rule = {
    .name = "target-header",
    .summary = "report a triple or data layout that does not fit the GPU",
    .explanation =
        "With no runtime in the triple, llc writes no kernel descriptor. With the host's data "
        "layout, opt computes field offsets for other pointer sizes than llc uses.\n\n"
        "A module with no triple or no layout is fine, since llc supplies them, and so is an older "
        "AMDGPU layout.",
    .before = "target triple = \"amdgcn--\"",
    .after = "target triple = \"amdgcn-amd-amdhsa\"",
    .run = run,
};
