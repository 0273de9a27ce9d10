#include "ir/census.h"
#include "rules/rules.h"

// Clang spells a real null test as a cast, and means address 0 when it writes `null`.
static bool is_from_clang(LLVMModuleRef module) {
    g_autoptr(GPtrArray) producers = named_metadata(module, "llvm.ident");
    EACH_ITEM (LLVMValueRef, producer, producers) {
        g_autoptr(GPtrArray) parts = metadata_operands(producer);
        unsigned length = 0;
        const char *name = item_at(parts, 0) ? LLVMGetMDString(parts->pdata[0], &length) : nullptr;
        if (name && g_strstr_len(name, length, "clang"))
            return true;
    }
    return false;
}

static void run(struct unit *unit) {
    if (is_from_clang(unit->module))
        return;
    const GPtrArray *comparisons = census(unit, CENSUS_POINTER_COMPARISONS);
    EACH_ITEM (LLVMValueRef, comparison, comparisons) {
        LLVMValueRef left = LLVMGetOperand(comparison, 0);
        LLVMValueRef right = LLVMGetOperand(comparison, 1);
        int space = address_space_of(left);
        LLVMIntPredicate predicate = LLVMGetICmpPredicate(comparison);
        if ((space == SPACE_LDS || space == SPACE_PRIVATE) &&
            (predicate == LLVMIntEQ || predicate == LLVMIntNE) &&
            LLVMIsNull(left) != LLVMIsNull(right))
            report(unit, comparison, SEVERITY_WARNING,
                   "null in address space %d is address 0, where the first %s lies, so a valid "
                   "pointer can test as null; compare with addrspacecast (ptr null to ptr "
                   "addrspace(%d))",
                   space, space == SPACE_LDS ? "LDS variable" : "stack slot", space);
    }
}

const struct rule null_compare_private_rule = {
    .name = "null-compare-private",
    .summary = "report stack and LDS pointers that are compared with null",
    .explanation =
        "In address spaces 3 and 5, address 0 is valid and the null pointer is all ones. IR's null "
        "is address 0 all the same, so the first stack slot or LDS variable tests as null.\n\n"
        "Modules whose !llvm.ident names clang are not checked, as clang knows the difference.",
    .before = "icmp eq ptr addrspace(5) %p, null",
    .after = "icmp eq ptr addrspace(5) %p,\n"
             "    addrspacecast (ptr null to ptr addrspace(5))",
    .run = run,
};
