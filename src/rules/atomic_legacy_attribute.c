#include "ir/census.h"
#include "ir/edit.h"
#include "ir/shim.h"
#include "rules/rules.h"

// In bitcode, LLVM 22's reader trades the attribute for metadata that its back end does not read.
static bool has_legacy_promise(LLVMValueRef atomic) {
    return attribute_is_true(function_of(atomic), "amdgpu-unsafe-fp-atomics") ||
           (attached_metadata(atomic, "amdgpu.no.fine.grained.host.memory") &&
            attached_metadata(atomic, "amdgpu.no.remote.memory.access"));
}

static bool is_floating_point(LLVMValueRef atomic) {
    LLVMTypeKind kind = LLVMGetTypeKind(element_type(LLVMTypeOf(atomic)));
    return kind != LLVMIntegerTypeKind && kind != LLVMPointerTypeKind &&
           LLVMGetAtomicRMWBinOp(atomic) != LLVMAtomicRMWBinOpXchg;
}

// At system scope the attribute never had an effect, so it promised nothing there.
static bool is_within_agent(LLVMValueRef atomic) {
    static const char *const scopes[] = {"agent",
                                         "workgroup",
                                         "wavefront",
                                         "singlethread",
                                         "cluster",
                                         "agent-one-as",
                                         "workgroup-one-as",
                                         "wavefront-one-as",
                                         "singlethread-one-as",
                                         "cluster-one-as"};
    for (unsigned i = 0; i < G_N_ELEMENTS(scopes); i++)
        if (shim_has_sync_scope(atomic, scopes[i]))
            return true;
    return false;
}

static void mark(struct unit *unit, LLVMValueRef atomic, const char *kind) {
    if (!attached_metadata(atomic, kind))
        edit_add_marker(unit, atomic, kind);
}

static void run(struct unit *unit) {
    const GPtrArray *atomics = census(unit, CENSUS_ATOMIC_RMWS);
    EACH_ITEM (LLVMValueRef, atomic, atomics) {
        int space = address_space_of(LLVMGetOperand(atomic, 0));
        if ((space != SPACE_FLAT && space != SPACE_GLOBAL) || !is_floating_point(atomic) ||
            !has_legacy_promise(atomic) ||
            attached_metadata(atomic, "amdgpu.no.fine.grained.memory") || !is_within_agent(atomic))
            continue;
        if (!report_fix(unit, atomic, SEVERITY_NOTE,
                        "newer back ends ignore \"amdgpu-unsafe-fp-atomics\" and make this atomic "
                        "a compare-and-swap loop; add !amdgpu.no.fine.grained.memory and its kin"))
            continue;
        mark(unit, atomic, "amdgpu.no.fine.grained.memory");
        mark(unit, atomic, "amdgpu.no.remote.memory");
        if (LLVMGetAtomicRMWBinOp(atomic) == LLVMAtomicRMWBinOpFAdd &&
            LLVMGetTypeKind(LLVMTypeOf(atomic)) == LLVMFloatTypeKind)
            mark(unit, atomic, "amdgpu.ignore.denormal.mode");
    }
}

const struct rule atomic_legacy_attribute_rule = {
    .name = "atomic-legacy-attribute",
    .summary = "restate \"amdgpu-unsafe-fp-atomics\" as metadata on each atomic",
    .explanation =
        "LLVM 19 picks hardware floating-point atomics in a function with "
        "\"amdgpu-unsafe-fp-atomics\"=\"true\". LLVM 22 ignores the attribute and emits a "
        "compare-and-swap loop, unless the atomic carries metadata that makes the same promise.\n\n"
        "The metadata goes on floating-point atomics on global or flat memory, at agent scope or "
        "narrower. The attribute stays, for LLVM 19.",
    .before = "atomicrmw fadd ptr %p, float 1.0 syncscope(\"agent\") monotonic",
    .after = "atomicrmw fadd ptr %p, float 1.0 syncscope(\"agent\") monotonic,\n"
             "    !amdgpu.no.fine.grained.memory !{},\n"
             "    !amdgpu.no.remote.memory !{}, !amdgpu.ignore.denormal.mode !{}",
    .repairs = true,
    .run = run,
};
