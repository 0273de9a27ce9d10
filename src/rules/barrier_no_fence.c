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

static bool is_barrier(const char *intrinsic) {
    return strcmp(intrinsic, "llvm.amdgcn.s.barrier") == 0;
}

static bool orders_memory(LLVMAtomicOrdering ordering) {
    return ordering > LLVMAtomicOrderingMonotonic;
}

static uint32_t access_traits(LLVMValueRef access, unsigned pointer, uint32_t if_lds) {
    return (orders_memory(LLVMGetOrdering(access)) ? MAY_WAIT : 0) |
           (address_space_of(LLVMGetOperand(access, pointer)) == SPACE_LDS ? if_lds : 0);
}

static uint32_t traits_of(LLVMValueRef instruction) {
    switch (opcode_of(instruction)) {
    case LLVMFence:
        return MAY_WAIT;
    case LLVMLoad:
        return access_traits(instruction, 0, LOADS_FROM_LDS);
    case LLVMStore:
        return access_traits(instruction, 1, STORES_TO_LDS);
    case LLVMAtomicRMW:
        return access_traits(instruction, 0, 0);
    case LLVMAtomicCmpXchg:
        return orders_memory(LLVMGetCmpXchgSuccessOrdering(instruction)) ? MAY_WAIT : 0;
    case LLVMCall:
        if (g_str_has_prefix(intrinsic_of(instruction), "llvm.amdgcn.s.wait"))
            return MAY_WAIT;
        return is_barrier(intrinsic_of(instruction)) ? HAS_BARRIER : 0;
    default:
        return 0;
    }
}

// One wave runs its LDS accesses in order.
static bool is_one_wave(const struct unit *unit, LLVMValueRef kernel) {
    return work_group_range(kernel).most <= target_of(unit->settings, kernel).wave_size;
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
            traits[node->index] |= traits_of(instruction);
        EACH_CALL_FROM (call, node)
            traits[node->index] |= calls_known_body(call) ? 0 : MAY_WAIT;
    }
    spread_to_callers(graph, traits);
    EACH_NODE (node, graph)
        if (is_kernel(node->function) &&
            traits[node->index] == (HAS_BARRIER | STORES_TO_LDS | LOADS_FROM_LDS) &&
            !is_one_wave(unit, node->function))
            report(unit, node->function, SEVERITY_WARNING,
                   "the kernel passes data through LDS across llvm.amdgcn.s.barrier with no fence, "
                   "so a wave may read before another has stored; put a workgroup release fence "
                   "before the barrier and an acquire fence after it");
}

const struct rule barrier_no_fence_rule = {
    .name = "barrier-no-fence",
    .summary = "report LDS traffic across a barrier with no fence",
    .explanation =
        "llvm.amdgcn.s.barrier makes waves wait for each other, but on most processors not for "
        "their stores. A kernel is reported if it and its callees have a barrier, LDS stores and "
        "LDS loads, and nothing that could order them: no fence, s.waitcnt, ordered atomic, inline "
        "assembly or unknown callee. A work-group of one wave needs no fence.",
    .before = "call void @llvm.amdgcn.s.barrier()",
    .after = "fence syncscope(\"workgroup\") release\n"
             "call void @llvm.amdgcn.s.barrier()\n"
             "fence syncscope(\"workgroup\") acquire",
    .run = run,
};
