#include "ir/canonical/canonical.h"
#include "ir/census.h"
#include "ir/edit.h"
#include "rules/rules.h"

#include <string.h>

static bool is_canonicalize(const char *intrinsic) {
    return strcmp(intrinsic, "llvm.canonicalize") == 0;
}

static void explain(struct unit *unit, struct canonical *analysis, const GPtrArray *calls) {
    struct canonical *if_linked = unit->settings->linked ? nullptr : canonical_new(unit, true);
    EACH_ITEM (LLVMValueRef, call, calls) {
        const char *reason = why_call_stays(analysis, call);
        const char *outlook = "";
        if (if_linked)
            outlook = why_call_stays(if_linked, call) ? "; --linked would not remove it"
                                                      : "; --linked would remove it";
        if (reason)
            report_remark(unit, call, "llvm.canonicalize stays: %s%s", reason, outlook);
    }
    g_clear_pointer(&if_linked, canonical_free);
}

static GHashTable *find_redundant(struct unit *unit, const GPtrArray *calls) {
    GHashTable *redundant = g_hash_table_new(nullptr, nullptr);
    struct canonical *analysis = canonical_new(unit, unit->settings->linked);
    EACH_ITEM (LLVMValueRef, call, calls)
        if (!why_call_stays(analysis, call) &&
            report_fix(unit, call, SEVERITY_NOTE,
                       "the operand of llvm.canonicalize is already canonical, so the call can "
                       "only cost an instruction; remove it"))
            g_hash_table_add(redundant, call);
    if (!g_hash_table_size(redundant) && unit->settings->wants_reasons)
        explain(unit, analysis, calls);
    canonical_free(analysis);
    return redundant;
}

// Returns whether it removed any.
static bool remove_redundant(struct unit *unit) {
    g_autoptr(GPtrArray) calls = intrinsic_calls(unit, is_canonicalize);
    if (!calls->len)
        return false;
    g_autoptr(GHashTable) redundant = find_redundant(unit, calls);
    bool found = g_hash_table_size(redundant);
    g_autoptr(GPtrArray) nest = g_ptr_array_new();
    EACH_ITEM (LLVMValueRef, outer, calls) {
        // The innermost call goes first, so that each use moves once.
        for (LLVMValueRef call = outer; g_hash_table_remove(redundant, call);
             call = LLVMGetOperand(call, 0))
            g_ptr_array_add(nest, call);
        while (nest->len) {
            LLVMValueRef call = g_ptr_array_steal_index(nest, nest->len - 1);
            LLVMValueRef operand = LLVMGetOperand(call, 0);
            // In unreachable code a call can be its own operand.
            edit_replace(unit, call, operand == call ? LLVMGetPoison(LLVMTypeOf(call)) : operand);
        }
    }
    return found;
}

// A call that goes can lay bare a constant or an argument, which may prove one more call. That
// one lays bare nothing of use, so the third round finds none.
static void run(struct unit *unit) {
    for (bool again = true; again;)
        again = remove_redundant(unit);
}

const struct rule fold_canonicalize_rule = {
    .name = "fold-canonicalize",
    .summary = "remove llvm.canonicalize where the operand is canonical",
    .explanation =
        "llvm.canonicalize quiets a signaling NaN and, if the function flushes denormals, flushes "
        "one. Most floating-point instructions do both already. The back end sees that only "
        "within a block; this rule follows values across blocks, loops, vector lanes and calls.\n\n"
        "A call stays if opt or llc could fold away the arithmetic before it, as with x * 1.0, or "
        "if it keeps two operations from fusing. With --linked the proofs get stronger, and -v "
        "says why each call stays. Expect to save few instructions.",
    .before = "%sum = fadd float %a, %b\n"
              "%c = call float @llvm.canonicalize.f32(float %sum)\n"
              "store float %c, ptr addrspace(1) %out",
    .after = "%sum = fadd float %a, %b\n"
             "store float %sum, ptr addrspace(1) %out",
    .run = run,
};
