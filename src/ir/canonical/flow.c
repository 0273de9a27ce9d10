#include "ir/canonical/flow.h"

#include "ir/canonical/promises.h"
#include "ir/census.h"

#include <string.h>

static bool sets_mode(const char *intrinsic) {
    static const char *const names[] = {"llvm.amdgcn.s.setreg", "llvm.set.fpenv",
                                        "llvm.reset.fpenv",     "llvm.set.fpmode",
                                        "llvm.reset.fpmode",    nullptr};
    return g_strv_contains(names, intrinsic);
}

static bool assembly_sets_mode(LLVMValueRef call) {
    LLVMValueRef assembly = LLVMIsAInlineAsm(LLVMGetCalledValue(call));
    size_t length;
    const char *text = assembly ? LLVMGetInlineAsmAsmString(assembly, &length) : "";
    return strstr(text, "s_setreg") || strstr(text, "s_denorm_mode");
}

// The mode can change between two instructions of a function if it or a callee sets it.
static uint32_t *find_mode_changes(struct unit *unit, const struct call_graph *graph) {
    uint32_t *changes = g_new0(uint32_t, graph->node_count);
    g_autoptr(GPtrArray) calls = intrinsic_calls(unit, sets_mode);
    EACH_ITEM (LLVMValueRef, call, calls)
        changes[node_of(graph, function_of(call))->index] = 1;
    for (unsigned i = 0; i < graph->call_count; i++)
        if (assembly_sets_mode(graph->calls[i].instruction))
            changes[graph->calls[i].caller->index] = 1;
    spread_to_callers(graph, changes);
    return changes;
}

struct flow *flow_new(struct unit *unit, bool linked) {
    struct flow *flow = g_new(struct flow, 1);
    flow->settings = *unit->settings;
    flow->settings.linked = linked;
    flow->graph = call_graph(unit);
    flow->sites = g_new0(struct site, flow->graph->node_count);
    flow->changes_mode = find_mode_changes(unit, flow->graph);
    flow->regions = g_hash_table_new(nullptr, nullptr);
    flow->all_regions = g_ptr_array_new();
    flow->resource_reads = intrinsic_calls(unit, reads_resource);
    flow->fates = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    flow->fates_of_calls =
        g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)g_hash_table_unref);
    return flow;
}

void flow_free(struct flow *flow) {
    for (unsigned i = 0; i < flow->graph->node_count; i++)
        g_clear_pointer(&flow->sites[i].returned, g_ptr_array_unref);
    g_free(flow->sites);
    g_free(flow->changes_mode);
    g_hash_table_unref(flow->regions);
    g_ptr_array_unref(flow->all_regions);
    g_ptr_array_unref(flow->resource_reads);
    g_hash_table_unref(flow->fates);
    g_hash_table_unref(flow->fates_of_calls);
    g_free(flow);
}

bool matches_callee(const struct call *call) {
    return LLVMGetCalledFunctionType(call->instruction) ==
           LLVMGlobalGetValueType(call->callee->function);
}

static void describe(struct flow *flow, struct site *site) {
    LLVMValueRef function = site->node->function;
    site->modes = float_modes_of(&flow->settings, function);
    site->generation = target_of(&flow->settings, function).generation;
    site->unsafe_math = attribute_is_true(function, "unsafe-fp-math");
    site->no_nans = attribute_is_true(function, "no-nans-fp-math");
    site->unruly = has_attribute(function, "strictfp") || flow->changes_mode[site->node->index];

    bool plain = !site->node->address_taken;
    EACH_CALL_TO (call, site->node)
        plain &= matches_callee(call);
    site->called_plainly = plain;
    site->callers_known = plain && is_local(function) && !is_entry_point(function);
    site->callers_listed = (plain && (is_local(function) || flow->settings.linked)) ||
                           (is_entry_point(function) && !site->node->first_to);

    site->returned = g_ptr_array_new();
    EACH_BLOCK (block, function) {
        LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
        if (opcode_of(last) == LLVMRet && LLVMGetNumOperands(last))
            g_ptr_array_add(site->returned, LLVMGetOperand(last, 0));
    }
}

const struct site *site_of(struct flow *flow, LLVMValueRef value) {
    const struct node *node = node_of(flow->graph, function_of(value));
    struct site *site = &flow->sites[node->index];
    if (!site->node) {
        site->node = node;
        describe(flow, site);
    }
    return site;
}

// Another module's copy of an ODR function may have been built under another mode.
static bool is_final(const struct flow *flow, LLVMValueRef function) {
    LLVMLinkage linkage = LLVMGetLinkage(function);
    if (linkage == LLVMLinkOnceODRLinkage || linkage == LLVMWeakODRLinkage)
        return flow->settings.linked;
    return linkage != LLVMAvailableExternallyLinkage;
}

LLVMValueRef called_body(const struct flow *flow, LLVMValueRef call, bool certain) {
    bool replaceable;
    LLVMValueRef callee = resolve_function(LLVMGetCalledValue(call), &replaceable);
    if (!callee || LLVMIsDeclaration(callee) || has_attribute(callee, "naked") ||
        LLVMGetCalledFunctionType(call) != LLVMGlobalGetValueType(callee))
        return nullptr;
    return certain && (replaceable || !is_final(flow, callee)) ? nullptr : callee;
}

unsigned argument_index(LLVMValueRef argument) {
    // A function's arguments form an array, so this takes no search.
    LLVMValueRef function = LLVMGetParamParent(argument);
    const char *first = (const char *)LLVMGetParam(function, 0);
    if ((const char *)argument == first)
        return 0;
    return ((const char *)argument - first) / ((const char *)LLVMGetParam(function, 1) - first);
}

struct denormal_mode denormal_mode_for(const struct site *site, LLVMTypeRef type) {
    LLVMTypeKind kind = LLVMGetTypeKind(element_type(type));
    if (kind == LLVMFloatTypeKind)
        return site->modes.single;
    // IR gives bfloat the mode of the other types, but the hardware works on it as a float.
    if (kind == LLVMBFloatTypeKind && !same_denormal_mode(site->modes.single, site->modes.other))
        return (struct denormal_mode){DENORMAL_DYNAMIC, DENORMAL_DYNAMIC, true};
    return site->modes.other;
}

bool keeps_denormals(const struct site *site, LLVMTypeRef type) {
    struct denormal_mode mode = denormal_mode_for(site, type);
    return mode.named && mode.output == DENORMAL_IEEE && mode.input == DENORMAL_IEEE;
}

bool modes_agree(const struct site *a, const struct site *b, LLVMTypeRef type) {
    struct denormal_mode first = denormal_mode_for(a, type);
    struct denormal_mode second = denormal_mode_for(b, type);
    return !a->unruly && !b->unruly && a->modes.ieee == b->modes.ieee &&
           first.named == second.named && same_denormal_mode(first, second);
}

LLVMFastMathFlags math_flags(const struct site *site, LLVMValueRef instruction) {
    LLVMFastMathFlags flags =
        LLVMCanValueUseFastMathFlags(instruction) ? LLVMGetFastMathFlags(instruction) : 0;
    if (site->unsafe_math)
        flags |= LLVMFastMathAllowContract | LLVMFastMathAllowReassoc;
    return site->no_nans ? flags | LLVMFastMathNoNaNs : flags;
}
