#include "ir/census.h"
#include "ir/edit.h"
#include "rules/rules.h"

#include <string.h>

static bool has_old_operand(const char *intrinsic) {
    static const char *const names[] = {"llvm.amdgcn.update.dpp",      "llvm.amdgcn.permlane16",
                                        "llvm.amdgcn.permlanex16",     "llvm.amdgcn.permlane16.var",
                                        "llvm.amdgcn.permlanex16.var", nullptr};
    return g_strv_contains(names, intrinsic);
}

static uint64_t immediate_from_end(LLVMValueRef call, unsigned distance) {
    return LLVMConstIntGetZExtValue(LLVMGetOperand(call, LLVMGetNumArgOperands(call) - distance));
}

// Whether no lane can return `old`. These are the conditions under which instcombine drops it.
static bool old_is_dead(LLVMValueRef call) {
    bool bound_control = immediate_from_end(call, 1);
    if (strcmp(intrinsic_of(call), "llvm.amdgcn.update.dpp") == 0)
        return bound_control && immediate_from_end(call, 2) == 0xf &&
               immediate_from_end(call, 3) == 0xf;
    return bound_control || immediate_from_end(call, 2);
}

// Poison spreads where undef does not: `and undef, 0` is 0 (LangRef, "Poison Values"). Global
// memory is the one place from which no optimizer is expected to take it up again.
static bool needs_freeze(LLVMUseRef use) {
    LLVMValueRef user = LLVMGetUser(use);
    if (opcode_of(user) == LLVMStore && operand_index(use) == 0)
        return address_space_of(LLVMGetOperand(user, 1)) != SPACE_GLOBAL;
    return opcode_of(user) != LLVMFreeze;
}

static void freeze_result(struct unit *unit, LLVMValueRef call) {
    g_autoptr(GPtrArray) uses = g_ptr_array_new();
    EACH_USE (use, call)
        if (needs_freeze(use))
            g_ptr_array_add(uses, use);
    if (!uses->len)
        return;
    LLVMValueRef frozen = edit_insert_unary(unit, call, LLVMFreeze, LLVMTypeOf(call), "frozen");
    EACH_ITEM (LLVMUseRef, use, uses)
        edit_set_operand(unit, LLVMGetUser(use), operand_index(use), frozen);
}

static void run(struct unit *unit) {
    g_autoptr(GPtrArray) calls = intrinsic_calls(unit, has_old_operand);
    EACH_ITEM (LLVMValueRef, call, calls) {
        LLVMValueRef old = LLVMGetOperand(call, 0);
        if (!LLVMIsUndef(old) || LLVMIsPoison(old))
            continue;
        // Nothing may follow a musttail call, and a noundef result must not be poison.
        bool live = !old_is_dead(call);
        if (live &&
            (is_must_tail(call) || enum_attribute(call, LLVMAttributeReturnIndex, "noundef")))
            continue;
        if (!report_fix(unit, call, SEVERITY_NOTE,
                        "the old value of %s is undef, which LLVM is retiring; use poison%s",
                        intrinsic_of(call), live ? " and freeze the result" : ""))
            continue;
        edit_set_operand(unit, call, 0, LLVMGetPoison(LLVMTypeOf(old)));
        if (live)
            freeze_result(unit, call);
    }
}

const struct rule dpp_poison_rule = {
    .name = "dpp-poison",
    .summary = "use poison, not undef, as the old value of DPP and permlane",
    .explanation =
        "The first operand of llvm.amdgcn.update.dpp, permlane16 and permlanex16 is what a lane "
        "returns when it receives nothing. Older front ends write undef there to say that they do "
        "not care. LLVM is retiring undef, and current clang writes poison.\n\n"
        "Where the masks and flags let a lane return that operand, poison could spread further "
        "than undef did, so the users of the result get a freeze of it. A store to global memory "
        "needs none. The machine code stays the same.",
    .before = "%r = call i32 @llvm.amdgcn.update.dpp.i32(i32 undef, i32 %x,\n"
              "                       i32 273, i32 15, i32 15, i1 true)",
    .after = "%r = call i32 @llvm.amdgcn.update.dpp.i32(i32 poison, i32 %x,\n"
             "                       i32 273, i32 15, i32 15, i1 true)",
    .run = run,
};
