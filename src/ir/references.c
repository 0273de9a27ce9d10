#include "ir/references.h"

#include "ir/guards.h"
#include "ir/values.h"

struct walk {
    LLVMValueRef entry;
    reference_visitor *visit;
    void *data;
    GHashTable *seen;
    GPtrArray *work;  // constants
    GPtrArray *users; // for each, the instruction through which it was reached
};

static void meet(struct walk *walk, LLVMValueRef value, LLVMValueRef user) {
    if (!value || !LLVMIsConstant(value) || LLVMIsAConstantInt(value) || LLVMIsAConstantFP(value) ||
        g_hash_table_contains(walk->seen, value) ||
        (LLVMIsAGlobalValue(value) && !walk->visit(walk->entry, value, user, walk->data)))
        return;
    g_hash_table_add(walk->seen, value);
    g_ptr_array_add(walk->work, value);
    g_ptr_array_add(walk->users, user);
}

static void meet_operands(struct walk *walk, LLVMValueRef holder, LLVMValueRef user) {
    for (int i = 0; i < LLVMGetNumOperands(holder); i++)
        meet(walk, LLVMGetOperand(holder, i), user);
}

static void walk_body(struct walk *walk, LLVMValueRef function, struct target target) {
    g_autoptr(GHashTable) live = live_blocks(function, target);
    EACH_INSTRUCTION (instruction, function)
        if (is_live(live, instruction))
            meet_operands(walk, instruction, instruction);
}

void visit_references(const struct unit *unit, LLVMValueRef entry, GHashTable *seen,
                      reference_visitor *visit, void *data) {
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    g_autoptr(GPtrArray) users = g_ptr_array_new();
    struct walk walk = {entry, visit, data, seen, work, users};
    struct target target = target_of(unit->settings, entry);
    meet(&walk, entry, entry);
    for (unsigned i = 0; i < work->len; i++) {
        LLVMValueRef value = work->pdata[i];
        if (LLVMIsAFunction(value) && !LLVMIsDeclaration(value))
            walk_body(&walk, value, target);
        else
            meet_operands(&walk, value, users->pdata[i]);
    }
}
