#include "ir/call_graph.h"
#include "ir/census.h"
#include "ir/target.h"
#include "ir/versions.h"
#include "rules/rules.h"

#include <inttypes.h>

// Reports the constant if it does not suit the kernel, and says whether it did.
typedef bool check_function(struct unit *unit, LLVMValueRef constant, uint64_t value,
                            LLVMValueRef kernel);

static bool check_isa(struct unit *unit, LLVMValueRef constant, uint64_t value,
                      LLVMValueRef kernel) {
    struct target target = target_of(unit->settings, kernel);
    if (!target.isa_version || value == target.isa_version)
        return false;
    report(unit, constant, SEVERITY_ERROR,
           "__oclc_ISA_version is %" PRIu64 " but kernel '%s' is for %s, so the device libraries "
           "run another processor's code; make it %u",
           value, label_of(kernel), target.cpu, target.isa_version);
    return true;
}

static bool check_wave_size(struct unit *unit, LLVMValueRef constant, uint64_t value,
                            LLVMValueRef kernel) {
    struct target target = target_of(unit->settings, kernel);
    if (!target.wave_size || !has_valid_wave_size(target) ||
        (value != 0) == (target.wave_size == 64))
        return false;
    report(unit, constant, SEVERITY_ERROR,
           "__oclc_wavefrontsize64 is %" PRIu64 " but kernel '%s' is wave%u, so the device "
           "libraries count the wrong lanes; make it %d",
           value, label_of(kernel), target.wave_size, target.wave_size == 64);
    return true;
}

static bool check_abi(struct unit *unit, LLVMValueRef constant, uint64_t value,
                      LLVMValueRef kernel) {
    uint64_t version = DEFAULT_CODE_OBJECT_VERSION;
    bool flagged = module_flag(unit->module, "amdhsa_code_object_version", &version);
    bool same_arguments = value >= 500 && version >= 500;
    if (value == version || (same_arguments && !flagged))
        return false;
    if (same_arguments) {
        report(unit, constant, SEVERITY_NOTE,
               "__oclc_ABI_version is %" PRIu64 " but the code object version is %" PRIu64
               ", which gives kernel '%s' the same hidden arguments; make them alike",
               value, version, label_of(kernel));
        return true;
    }
    report(unit, constant, SEVERITY_ERROR,
           "__oclc_ABI_version is %" PRIu64 " but %s %" PRIu64 ", so kernel '%s' may look for its "
           "hidden arguments in the wrong place; set the module flag amdhsa_code_object_version "
           "and the constant alike",
           value, flagged ? "the code object version is" : "with no module flag llc assumes",
           version, label_of(kernel));
    return true;
}

static void check_constant(struct unit *unit, const char *name, check_function *check) {
    LLVMValueRef constant = LLVMGetNamedGlobal(unit->module, name);
    uint64_t value;
    if (!constant || !integer_constant(LLVMGetInitializer(constant), &value))
        return;
    const struct call_graph *graph = call_graph(unit);
    g_autofree uint32_t *reads = g_new0(uint32_t, graph->node_count);
    g_autoptr(GPtrArray) readers = instructions_using(constant);
    EACH_ITEM (LLVMValueRef, reader, readers)
        reads[node_of(graph, function_of(reader))->index] = 1;
    spread_to_callers(graph, reads);

    // A constant that nothing reads yet is there for libraries that any kernel may call.
    bool for_all = !readers->len && !unit->settings->linked;
    EACH_NODE (node, graph)
        if (is_kernel(node->function) && !LLVMIsDeclaration(node->function) &&
            (for_all || reads[node->index]) && !is_ignored(unit, node->function) &&
            check(unit, constant, value, node->function))
            return;
}

static void run(struct unit *unit) {
    check_constant(unit, "__oclc_ISA_version", check_isa);
    check_constant(unit, "__oclc_wavefrontsize64", check_wave_size);
    check_constant(unit, "__oclc_ABI_version", check_abi);
}

const struct rule oclc_constants_rule = {
    .name = "oclc-constants",
    .summary = "report device-library constants that disagree with the target",
    .explanation =
        "AMD's device libraries choose their code by __oclc_ISA_version, __oclc_wavefrontsize64 "
        "and __oclc_ABI_version. Nothing checks these against the kernel's processor, its wave "
        "size or the module flag amdhsa_code_object_version.\n\n"
        "The ISA version is 1000 times the major version, 100 times the minor, plus the stepping: "
        "9010 for gfx90a. Code object versions 5 and 6 have the same hidden arguments, so mixing "
        "them is "
        "a note.",
    .before = "@__oclc_wavefrontsize64 = addrspace(4) constant i8 1\n"
              "define amdgpu_kernel void @k() \"target-cpu\"=\"gfx1100\"",
    .after = "@__oclc_wavefrontsize64 = addrspace(4) constant i8 0",
    .run = run,
};
