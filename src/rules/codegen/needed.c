#include "rules/codegen/needed.h"

#include "ir/guards.h"

static bool is_pure_intrinsic(LLVMValueRef call) {
    if (!*intrinsic_of(call))
        return false;
    LLVMValueRef callee = LLVMGetCalledValue(call);
    LLVMAttributeRef memory = enum_attribute(callee, LLVMAttributeFunctionIndex, "memory");
    return memory && !LLVMGetEnumAttributeValue(memory) && has_attribute(callee, "willreturn") &&
           LLVMTypeIsSized(LLVMTypeOf(call));
}

static bool only_makes_value(LLVMValueRef instruction) {
    switch (opcode_of(instruction)) {
    case LLVMCall:
        return is_pure_intrinsic(instruction);
    case LLVMLoad:
        return !LLVMGetVolatile(instruction) &&
               LLVMGetOrdering(instruction) == LLVMAtomicOrderingNotAtomic;
    case LLVMExtractElement:
    case LLVMExtractValue:
    case LLVMFNeg:
    case LLVMFreeze:
    case LLVMGetElementPtr:
    case LLVMInsertElement:
    case LLVMInsertValue:
    case LLVMPHI:
    case LLVMSelect:
    case LLVMShuffleVector:
        return true;
    default:
        return LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction) ||
               LLVMIsACmpInst(instruction);
    }
}

static bool reads_operand(LLVMValueRef user, int index, GHashTable *live, struct target target) {
    uint64_t condition;
    if (opcode_of(user) == LLVMPHI)
        return g_hash_table_contains(live, LLVMGetIncomingBlock(user, index));
    return opcode_of(user) != LLVMSelect || index == 0 ||
           !folds_on_target(LLVMGetOperand(user, 0), target, &condition) ||
           index == (condition ? 1 : 2);
}

GHashTable *needed_instructions(LLVMValueRef function, struct target target) {
    g_autoptr(GHashTable) live = live_blocks(function, target);
    GHashTable *needed = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    EACH_INSTRUCTION (instruction, function)
        if (is_live(live, instruction) && !only_makes_value(instruction) &&
            g_hash_table_add(needed, instruction))
            g_ptr_array_add(work, instruction);
    EACH_ITEM (LLVMValueRef, user, work)
        for (int i = 0; i < LLVMGetNumOperands(user); i++) {
            LLVMValueRef operand = LLVMGetOperand(user, i);
            if (LLVMIsAInstruction(operand) && reads_operand(user, i, live, target) &&
                g_hash_table_add(needed, operand))
                g_ptr_array_add(work, operand);
        }
    return needed;
}
