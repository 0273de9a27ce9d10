#include "ir/census.h"
#include "ir/reach.h"
#include "ir/target.h"
#include "rules/rules.h"

#include <string.h>

enum {
    HAS_BARRIER = 1 << 0,
    STORES_TO_LDS = 1 << 1,
    LOADS_FROM_LDS = 1 << 2,
    MAY_WAIT = 1 << 3, // a fence, or anything that could do the work of one
};

static constexpr int LONGEST_DERIVATION = 16;
static constexpr int SMALLEST_WAVE = 32;

static bool is_barrier(const char *intrinsic) {
    return strcmp(intrinsic, "llvm.amdgcn.s.barrier") == 0 ||
           strcmp(intrinsic, "llvm.amdgcn.s.barrier.signal") == 0;
}

// Many front ends cast an LDS variable to a flat pointer before they index it.
static bool points_into_lds(LLVMValueRef pointer) {
    for (unsigned i = 0; i < LONGEST_DERIVATION && address_space_of(pointer) == SPACE_FLAT; i++) {
        LLVMOpcode opcode =
            LLVMIsAConstantExpr(pointer) ? LLVMGetConstOpcode(pointer) : opcode_of(pointer);
        if (opcode != LLVMGetElementPtr && opcode != LLVMAddrSpaceCast && opcode != LLVMBitCast)
            return false;
        pointer = LLVMGetOperand(pointer, 0);
    }
    return address_space_of(pointer) == SPACE_LDS;
}

static uint32_t if_lds(LLVMValueRef access, unsigned pointer, uint32_t traits) {
    return points_into_lds(LLVMGetOperand(access, pointer)) ? traits : 0;
}

static uint32_t if_ordered(LLVMAtomicOrdering ordering) {
    return ordering > LLVMAtomicOrderingMonotonic ? MAY_WAIT : 0;
}

static uint32_t call_traits(const struct unit *unit, LLVMValueRef call) {
    const char *intrinsic = intrinsic_of(call);
    if (g_str_has_prefix(intrinsic, "llvm.amdgcn.s.wait"))
        return MAY_WAIT;
    if (LLVMIsAMemCpyInst(call) || LLVMIsAMemMoveInst(call))
        return if_lds(call, 0, STORES_TO_LDS) | if_lds(call, 1, LOADS_FROM_LDS);
    if (LLVMIsAMemSetInst(call))
        return if_lds(call, 0, STORES_TO_LDS);
    return is_barrier(intrinsic) && !is_ignored(unit, call) ? HAS_BARRIER : 0;
}

static uint32_t traits_of(const struct unit *unit, LLVMValueRef instruction) {
    switch (opcode_of(instruction)) {
    case LLVMFence:
        return MAY_WAIT;
    case LLVMLoad:
        return if_ordered(LLVMGetOrdering(instruction)) | if_lds(instruction, 0, LOADS_FROM_LDS);
    case LLVMStore:
        return if_ordered(LLVMGetOrdering(instruction)) | if_lds(instruction, 1, STORES_TO_LDS);
    case LLVMAtomicRMW:
        return if_ordered(LLVMGetOrdering(instruction));
    case LLVMAtomicCmpXchg:
        return if_ordered(LLVMGetCmpXchgSuccessOrdering(instruction));
    case LLVMCall:
        return call_traits(unit, instruction);
    default:
        return 0;
    }
}

// One wave runs its LDS accesses in order.
static bool is_one_wave(LLVMValueRef kernel, struct target target) {
    uint64_t required = required_work_group_size(kernel);
    return (required ? required : work_group_range(kernel).most) <=
           MAX(target.wave_size, SMALLEST_WAVE);
}

// These cannot reach a barrier with a store under way, so the back end waits before each one.
static bool always_waits(struct target target) {
    constexpr int GFX90A = 9010;
    constexpr int GFX90C = 9012;
    return target.isa_version && (target.isa_version < GFX90A || target.isa_version == GFX90C);
}

static void report_kernel(struct unit *unit, LLVMValueRef kernel) {
    struct target target = target_of(unit->settings, kernel);
    if (is_one_wave(kernel, target))
        return;
    bool waits = always_waits(target);
    report(unit, kernel, waits ? SEVERITY_NOTE : SEVERITY_WARNING,
           "the kernel passes data through LDS across a barrier with no fence, so %sa wave may "
           "read before another has stored; put a workgroup release fence before the barrier and "
           "an acquire fence after it",
           waits ? "on a newer processor " : "");
}

static void run(struct unit *unit) {
    g_autoptr(GPtrArray) barriers = intrinsic_calls(unit, is_barrier);
    if (!barriers->len || !has_kernel(unit->module))
        return;
    const struct call_graph *graph = call_graph(unit);
    g_autofree uint32_t *traits = g_new0(uint32_t, graph->node_count);
    EACH_NODE (node, graph) {
        if (!route_to(unit, node))
            continue;
        EACH_INSTRUCTION (instruction, node->function)
            traits[node->index] |= traits_of(unit, instruction);
        EACH_CALL_FROM (call, node)
            traits[node->index] |= calls_known_body(call) ? 0 : MAY_WAIT;
    }
    spread_to_callers(graph, traits);
    EACH_NODE (node, graph)
        if (is_kernel(node->function) &&
            traits[node->index] == (HAS_BARRIER | STORES_TO_LDS | LOADS_FROM_LDS))
            report_kernel(unit, node->function);
}

const struct rule barrier_no_fence_rule = {
    .name = "barrier-no-fence",
    .summary = "report LDS traffic across a barrier with no fence",
    .explanation =
        "llvm.amdgcn.s.barrier makes waves wait for each other, but on most processors not for "
        "their stores. A kernel is reported if it and its callees have a barrier, LDS stores and "
        "LDS loads, and nothing that could order them: no fence, s.waitcnt, ordered atomic, inline "
        "assembly or unknown callee. A work-group of one wave needs no fence.\n\n"
        "For gfx908, gfx90c and older processors llc waits before every barrier, so there the "
        "finding is a note.",
    .before = "call void @llvm.amdgcn.s.barrier()",
    .after = "fence syncscope(\"workgroup\") release\n"
             "call void @llvm.amdgcn.s.barrier()\n"
             "fence syncscope(\"workgroup\") acquire",
    .run = run,
};
