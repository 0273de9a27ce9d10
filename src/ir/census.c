#include "ir/census.h"

struct census {
    GPtrArray *lists[CENSUS_LIST_COUNT];
};

static GPtrArray *list_for(const struct census *census, LLVMValueRef instruction) {
    switch (opcode_of(instruction)) {
    case LLVMCall:
    case LLVMInvoke:
    case LLVMCallBr:
        return LLVMGetIntrinsicID(LLVMGetCalledValue(instruction)) ? nullptr
                                                                   : census->lists[CENSUS_CALLS];
    case LLVMAlloca:
        return census->lists[CENSUS_ALLOCAS];
    case LLVMAtomicRMW:
        return census->lists[CENSUS_ATOMIC_RMWS];
    case LLVMICmp:
        return address_space_of(LLVMGetOperand(instruction, 0)) == SPACE_NONE
                   ? nullptr
                   : census->lists[CENSUS_POINTER_COMPARISONS];
    case LLVMAddrSpaceCast:
        return census->lists[CENSUS_SPACE_CASTS];
    default:
        return nullptr;
    }
}

void census_add(struct unit *unit, LLVMValueRef instruction) {
    GPtrArray *list = unit->census ? list_for(unit->census, instruction) : nullptr;
    if (list)
        g_ptr_array_add(list, instruction);
}

void census_drop(struct unit *unit, LLVMValueRef instruction) {
    if (unit->census && list_for(unit->census, instruction))
        g_clear_pointer(&unit->census, census_free);
}

const GPtrArray *census(struct unit *unit, enum census_list list) {
    if (!unit->census) {
        unit->census = g_new(struct census, 1);
        for (unsigned i = 0; i < CENSUS_LIST_COUNT; i++)
            unit->census->lists[i] = g_ptr_array_new();
        EACH_FUNCTION (function, unit->module)
            EACH_INSTRUCTION (instruction, function)
                census_add(unit, instruction);
    }
    return unit->census->lists[list];
}

void census_free(struct census *census) {
    for (unsigned i = 0; i < CENSUS_LIST_COUNT; i++)
        g_ptr_array_unref(census->lists[i]);
    g_free(census);
}

const GPtrArray *declarations(struct unit *unit) {
    if (!unit->declarations) {
        unit->declarations = g_ptr_array_new();
        EACH_FUNCTION (function, unit->module)
            if (LLVMIsDeclaration(function))
                g_ptr_array_add(unit->declarations, function);
    }
    return unit->declarations;
}

GPtrArray *intrinsic_calls(struct unit *unit, bool (*wanted)(const char *name)) {
    GPtrArray *calls = g_ptr_array_new();
    EACH_ITEM (LLVMValueRef, function, declarations(unit)) {
        if (!LLVMGetIntrinsicID(function) || !wanted(intrinsic_of(function)))
            continue;
        EACH_USE (use, function)
            if (is_callee_use(use))
                g_ptr_array_add(calls, LLVMGetUser(use));
    }
    return calls;
}

// A constant, and the constant expressions and aggregates that contain it.
static GPtrArray *containing_constants(LLVMValueRef constant) {
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    g_ptr_array_add(found, constant);
    EACH_ITEM (LLVMValueRef, each, found) {
        EACH_USE (use, each) {
            LLVMValueRef user = LLVMGetUser(use);
            if (LLVMIsConstant(user) && !LLVMIsAGlobalValue(user) && g_hash_table_add(seen, user))
                g_ptr_array_add(found, user);
        }
    }
    return found;
}

GPtrArray *instructions_using(LLVMValueRef constant) {
    GPtrArray *instructions = g_ptr_array_new();
    g_autoptr(GPtrArray) constants = containing_constants(constant);
    EACH_ITEM (LLVMValueRef, each, constants)
        EACH_USE (use, each)
            if (LLVMIsAInstruction(LLVMGetUser(use)))
                g_ptr_array_add(instructions, LLVMGetUser(use));
    return instructions;
}

void visit_constant_casts(struct unit *unit, bool (*wanted)(int from, int to),
                          void (*visit)(struct unit *unit, LLVMValueRef cast, LLVMValueRef user,
                                        void *data),
                          void *data) {
    EACH_GLOBAL (global, unit->module) {
        g_autoptr(GPtrArray) constants = containing_constants(global);
        EACH_ITEM (LLVMValueRef, cast, constants) {
            if (!LLVMIsAConstantExpr(cast) || LLVMGetConstOpcode(cast) != LLVMAddrSpaceCast ||
                !wanted(address_space_of(LLVMGetOperand(cast, 0)), address_space_of(cast)))
                continue;
            g_autoptr(GPtrArray) users = instructions_using(cast);
            EACH_ITEM (LLVMValueRef, user, users)
                visit(unit, cast, user, data);
        }
    }
}
