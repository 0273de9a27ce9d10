#include "ir/census.h"
#include "ir/guards.h"
#include "ir/versions.h"
#include "rules/rules.h"

static bool is_global_memory(int space) {
    return space == SPACE_GLOBAL || space == SPACE_CONSTANT || space == SPACE_CONSTANT_32BIT;
}

// Spaces above 6 are buffer pointers, with rules of their own.
static bool is_invalid(int from, int to) {
    return from != SPACE_FLAT && to != SPACE_FLAT && from <= SPACE_CONSTANT_32BIT &&
           to <= SPACE_CONSTANT_32BIT && !(is_global_memory(from) && is_global_memory(to));
}

static bool is_invalid_cast(LLVMValueRef instruction) {
    return opcode_of(instruction) == LLVMAddrSpaceCast &&
           is_invalid(address_space_of(LLVMGetOperand(instruction, 0)),
                      address_space_of(instruction));
}

static bool always_runs(GHashTable *by_function, LLVMValueRef instruction) {
    LLVMValueRef function = function_of(instruction);
    if (!g_hash_table_contains(by_function, function))
        g_hash_table_insert(by_function, function, unavoidable_blocks(function));
    return is_live(g_hash_table_lookup(by_function, function), instruction);
}

// Whether the address reaches, on every run, a user that does more than offset or choose it.
static bool is_always_used(GHashTable *by_function, LLVMValueRef first) {
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    g_ptr_array_add(work, first);
    EACH_ITEM (LLVMValueRef, user, work) {
        LLVMOpcode opcode = opcode_of(user);
        if (opcode == LLVMSelect || opcode == LLVMPHI || !always_runs(by_function, user))
            continue;
        if (opcode != LLVMGetElementPtr && opcode != LLVMAddrSpaceCast)
            return true;
        // Another invalid cast answers for its own users, which keeps the time linear.
        EACH_USE (use, user)
            if (!is_invalid_cast(LLVMGetUser(use)))
                g_ptr_array_add(work, LLVMGetUser(use));
    }
    return false;
}

static void report_cast(struct unit *unit, LLVMValueRef cast, LLVMValueRef place,
                        void *by_function) {
    int from = address_space_of(LLVMGetOperand(cast, 0));
    int to = address_space_of(cast);
    if (BACK_END_ACCEPTS_INVALID_CASTS && !is_always_used(by_function, place))
        report(unit, place, SEVERITY_NOTE,
               "a cast from address space %d to %d gives a garbage address, which is harmless only "
               "if the path that uses it is never taken; use a flat pointer",
               from, to);
    else
        report(unit, place, SEVERITY_ERROR,
               "a cast from address space %d to %d joins separate memories, so it does not compile "
               "or gives a garbage address; use a flat pointer, or copy the data",
               from, to);
}

static void run(struct unit *unit) {
    g_autoptr(GHashTable) by_function =
        g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)g_hash_table_unref);
    const GPtrArray *casts = census(unit, CENSUS_SPACE_CASTS);
    EACH_ITEM (LLVMValueRef, cast, casts)
        if (is_invalid_cast(cast) && LLVMGetFirstUse(cast))
            report_cast(unit, cast, cast, by_function);
    visit_constant_casts(unit, is_invalid, report_cast, by_function);
}

const struct rule addrspacecast_invalid_rule = {
    .name = "addrspacecast-invalid",
    .summary = "report casts between separate memories, such as global and LDS",
    .explanation =
        "Global memory, LDS and the stack have no addresses in common; only a flat pointer can "
        "point into all of them. llc 19 refuses a cast from one to another, and a later one "
        "silently "
        "uses a garbage address.\n\n"
        "Clang leaves such casts on paths that are never taken. So in a build for LLVM 20 or "
        "later, a cast that is used only behind a branch or a select is a note.",
    .before = "%q = addrspacecast ptr addrspace(1) %p to ptr addrspace(3)",
    .after = "%q = addrspacecast ptr addrspace(1) %p to ptr",
    .run = run,
};
