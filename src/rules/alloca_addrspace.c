#include "ir/census.h"
#include "ir/edit.h"
#include "rules/rules.h"

// LLVM 22 wants a lifetime marker on the alloca itself, and older ones optimize it better there.
static void move_lifetime_markers(struct unit *unit, LLVMValueRef cast, LLVMValueRef alloca) {
    g_autoptr(GPtrArray) uses = g_ptr_array_new();
    EACH_USE (use, cast)
        if (marks_lifetime(LLVMGetUser(use)))
            g_ptr_array_add(uses, use);
    LLVMTypeRef type = LLVMTypeOf(alloca);
    EACH_ITEM (LLVMUseRef, use, uses) {
        LLVMValueRef marker = LLVMGetUser(use);
        unsigned id = LLVMGetIntrinsicID(LLVMGetCalledValue(marker));
        edit_set_operand(unit, marker, operand_index(use), alloca);
        edit_set_callee(unit, marker, LLVMGetIntrinsicDeclaration(unit->module, id, &type, 1));
    }
}

static void run(struct unit *unit) {
    const GPtrArray *allocas = census(unit, CENSUS_ALLOCAS);
    EACH_ITEM (LLVMValueRef, alloca, allocas) {
        int space = address_space_of(alloca);
        if (space == SPACE_PRIVATE)
            continue;
        if (space != SPACE_FLAT)
            report(unit, alloca, SEVERITY_ERROR,
                   "an alloca in address space %d does not compile, as the stack is in address "
                   "space 5; allocate it there, or use a global variable",
                   space);
        else if (report_fix(unit, alloca, SEVERITY_ERROR,
                            "an alloca in address space 0 does not compile, as the stack is in "
                            "address space 5; allocate it there and cast the pointer"))
            move_lifetime_markers(unit, edit_move_alloca(unit, alloca, SPACE_PRIVATE, "private"),
                                  alloca);
    }
}

const struct rule alloca_addrspace_rule = {
    .name = "alloca-addrspace",
    .summary = "move allocas from address space 0 to the stack's, 5",
    .explanation =
        "The stack is address space 5. An alloca in address space 0, as front ends for other "
        "targets write it, makes llc 19 abort and LLVM 22 reject the module. It moves to address "
        "space 5, a cast serves its old users, and lifetime markers take the alloca itself.\n\n"
        "An alloca in any other address space is only reported.",
    .before = "%slot = alloca i32",
    .after = "%slot.private = alloca i32, addrspace(5)\n"
             "%slot = addrspacecast ptr addrspace(5) %slot.private to ptr",
    .repairs = true,
    .run = run,
};
