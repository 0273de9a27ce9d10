#include "ir/guards.h"

#include "ir/versions.h"

#include <string.h>

// Guards are a few instructions long. The bound keeps the recursion shallow and the time linear.
static constexpr int FOLDING_STEPS = 48;

struct folder {
    struct target target;
    unsigned steps_left;
};

static bool fold(struct folder *folder, LLVMValueRef value, uint64_t *number);

static unsigned width_of(LLVMValueRef value) { return LLVMGetIntTypeWidth(LLVMTypeOf(value)); }

static int64_t sign_extend(uint64_t number, unsigned width) {
    uint64_t sign = UINT64_C(1) << (width - 1);
    return (int64_t)((number ^ sign) - sign);
}

static bool fold_load(const struct folder *folder, LLVMValueRef load, uint64_t *number) {
    LLVMValueRef global = LLVMGetOperand(load, 0);
    if ((LLVMIsAConstantExpr(global) && LLVMGetConstOpcode(global) == LLVMAddrSpaceCast) ||
        opcode_of(global) == LLVMAddrSpaceCast)
        global = LLVMGetOperand(global, 0);
    if (!LLVMIsAGlobalVariable(global) || LLVMGetVolatile(load))
        return false;

    // The target outranks these two definitions: a wrong one is a fault of its own.
    if (strcmp(name_of(global), "__oclc_wavefrontsize64") == 0 && folder->target.wave_size) {
        *number = folder->target.wave_size == 64;
        return true;
    }
    if (strcmp(name_of(global), "__oclc_ISA_version") == 0 && folder->target.isa_version) {
        *number = folder->target.isa_version;
        return true;
    }
    LLVMValueRef initializer = LLVMGetInitializer(global);
    return initializer && LLVMIsGlobalConstant(global) && !is_replaceable(global) &&
           !LLVMIsExternallyInitialized(global) && LLVMTypeOf(initializer) == LLVMTypeOf(load) &&
           integer_constant(initializer, number);
}

static bool compare(LLVMValueRef comparison, uint64_t left, uint64_t right) {
    unsigned width = width_of(LLVMGetOperand(comparison, 0));
    bool signed_less = sign_extend(left, width) < sign_extend(right, width);
    switch (LLVMGetICmpPredicate(comparison)) {
    case LLVMIntEQ:
        return left == right;
    case LLVMIntNE:
        return left != right;
    case LLVMIntULT:
        return left < right;
    case LLVMIntULE:
        return left <= right;
    case LLVMIntUGT:
        return left > right;
    case LLVMIntUGE:
        return left >= right;
    case LLVMIntSLT:
        return signed_less;
    case LLVMIntSLE:
        return signed_less || left == right;
    case LLVMIntSGT:
        return !signed_less && left != right;
    default:
        return !signed_less;
    }
}

// NOLINTBEGIN(misc-no-recursion): bounded by FOLDING_STEPS.

static bool fold_binary(struct folder *folder, LLVMValueRef value, uint64_t *number) {
    uint64_t left = 0;
    uint64_t right = 0;
    bool knows_left = fold(folder, LLVMGetOperand(value, 0), &left);
    bool knows_right = fold(folder, LLVMGetOperand(value, 1), &right);
    bool knows_both = knows_left && knows_right;
    switch (opcode_of(value)) {
    case LLVMAnd:
        *number = left & right;
        return knows_both || (knows_left && !left) || (knows_right && !right);
    case LLVMOr:
        *number = left | right;
        return knows_both || (width_of(value) == 1 && *number);
    case LLVMXor:
        *number = left ^ right;
        return knows_both;
    case LLVMAdd:
        *number = left + right;
        return knows_both;
    case LLVMSub:
        *number = left - right;
        return knows_both;
    default:
        *number = knows_both && compare(value, left, right);
        return knows_both;
    }
}

static bool fold_select(struct folder *folder, LLVMValueRef select, uint64_t *number) {
    uint64_t other;
    if (fold(folder, LLVMGetOperand(select, 0), &other))
        return fold(folder, LLVMGetOperand(select, other ? 1 : 2), number);
    return fold(folder, LLVMGetOperand(select, 1), number) &&
           fold(folder, LLVMGetOperand(select, 2), &other) && *number == other;
}

static bool fold_instruction(struct folder *folder, LLVMValueRef value, uint64_t *number) {
    switch (opcode_of(value)) {
    case LLVMLoad:
        return fold_load(folder, value, number);
    case LLVMCall:
        *number = folder->target.wave_size;
        return *number && strcmp(intrinsic_of(value), "llvm.amdgcn.wavefrontsize") == 0;
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMFreeze:
        return fold(folder, LLVMGetOperand(value, 0), number);
    case LLVMSelect:
        return fold_select(folder, value, number);
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
    case LLVMAdd:
    case LLVMSub:
    case LLVMICmp:
        return fold_binary(folder, value, number);
    default:
        return integer_constant(value, number);
    }
}

static bool fold(struct folder *folder, LLVMValueRef value, uint64_t *number) {
    if (!folder->steps_left || LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMIntegerTypeKind ||
        width_of(value) > 64)
        return false;
    folder->steps_left--;
    uint64_t result;
    if (!fold_instruction(folder, value, &result))
        return false;
    *number = result & (UINT64_MAX >> (64 - width_of(value)));
    return true;
}

// NOLINTEND(misc-no-recursion)

bool folds_on_target(LLVMValueRef value, struct target target, uint64_t *number) {
    return fold(&(struct folder){target, FOLDING_STEPS}, value, number);
}

// The one successor that a terminator takes on the target, or null.
static LLVMBasicBlockRef decided_successor(LLVMValueRef terminator, struct target target) {
    uint64_t condition;
    if (opcode_of(terminator) == LLVMBr && LLVMIsConditional(terminator) &&
        folds_on_target(LLVMGetCondition(terminator), target, &condition))
        return LLVMGetSuccessor(terminator, condition ? 0 : 1);
    if (opcode_of(terminator) != LLVMSwitch ||
        !folds_on_target(LLVMGetOperand(terminator, 0), target, &condition))
        return nullptr;
    for (unsigned i = 1; i < LLVMGetNumSuccessors(terminator); i++)
        if (LLVMConstIntGetZExtValue(switch_case_value(terminator, i)) == condition)
            return LLVMGetSuccessor(terminator, i);
    return LLVMGetSwitchDefaultDest(terminator);
}

GHashTable *live_blocks(LLVMValueRef function, struct target target) {
    GHashTable *live = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    g_ptr_array_add(work, LLVMGetFirstBasicBlock(function));
    g_hash_table_add(live, LLVMGetFirstBasicBlock(function));
    EACH_ITEM (LLVMBasicBlockRef, block, work) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
        if (!terminator)
            continue;
        LLVMBasicBlockRef decided = decided_successor(terminator, target);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
            LLVMBasicBlockRef successor = LLVMGetSuccessor(terminator, i);
            if ((!decided || successor == decided) && g_hash_table_add(live, successor))
                g_ptr_array_add(work, successor);
        }
    }
    return live;
}

// The blocks of one way from the entry to a return, last first; empty if there is none.
static GPtrArray *way_back_from_return(LLVMValueRef function) {
    g_autoptr(GHashTable) came_from = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    g_ptr_array_add(work, LLVMGetFirstBasicBlock(function));
    GPtrArray *way = g_ptr_array_new();
    EACH_ITEM (LLVMBasicBlockRef, block, work) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
        if (opcode_of(terminator) == LLVMRet) {
            for (; block; block = g_hash_table_lookup(came_from, block))
                g_ptr_array_add(way, block);
            return way;
        }
        for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
            LLVMBasicBlockRef successor = LLVMGetSuccessor(terminator, i);
            if (g_hash_table_contains(came_from, successor))
                continue;
            g_hash_table_insert(came_from, successor, block);
            g_ptr_array_add(work, successor);
        }
    }
    return way;
}

// Explores the blocks off the way. Returns the fewest steps left where a detour rejoins the way,
// or 0 if one returns on its own.
static unsigned shortest_rest(LLVMBasicBlockRef start, GHashTable *steps_left, GHashTable *seen) {
    unsigned shortest = G_MAXUINT;
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    g_ptr_array_add(work, start);
    EACH_ITEM (LLVMBasicBlockRef, block, work) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
        if (opcode_of(terminator) == LLVMRet)
            return 0;
        for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
            LLVMBasicBlockRef successor = LLVMGetSuccessor(terminator, i);
            unsigned steps = GPOINTER_TO_UINT(g_hash_table_lookup(steps_left, successor));
            if (steps)
                shortest = MIN(shortest, steps);
            else if (g_hash_table_add(seen, successor))
                g_ptr_array_add(work, successor);
        }
    }
    return shortest;
}

GHashTable *unavoidable_blocks(LLVMValueRef function) {
    g_autoptr(GPtrArray) way = way_back_from_return(function);
    g_autoptr(GHashTable) steps_left = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    for (unsigned i = 0; i < way->len; i++)
        g_hash_table_insert(steps_left, way->pdata[i], GUINT_TO_POINTER(i + 1));

    GHashTable *unavoidable = g_hash_table_new(nullptr, nullptr);
    g_hash_table_add(unavoidable, LLVMGetFirstBasicBlock(function));
    unsigned shortest = way->len;
    for (unsigned steps = way->len; steps > 0; steps--) {
        if (shortest >= steps)
            g_hash_table_add(unavoidable, way->pdata[steps - 1]);
        unsigned rest = shortest_rest(way->pdata[steps - 1], steps_left, seen);
        shortest = MIN(shortest, rest);
    }
    return unavoidable;
}
