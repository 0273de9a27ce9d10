#include "ir/canonical/regions.h"

struct flood {
    struct flow *flow;
    struct region *region;
    GPtrArray *work;
};

// In these address spaces, working code can use address 0.
static bool is_usable_null(LLVMValueRef pointer) {
    int space = LLVMIsNull(pointer) ? address_space_of(pointer) : SPACE_NONE;
    return space == SPACE_REGION || space == SPACE_LDS || space == SPACE_PRIVATE;
}

// Besides pointers, a region takes in the functions that return them.
static void join(struct flood *flood, LLVMValueRef pointer) {
    if (LLVMIsUndef(pointer) || LLVMIsNull(pointer)) {
        flood->region->predictable = true;
        flood->region->escapes |= is_usable_null(pointer);
        return;
    }
    const struct region *owner = g_hash_table_lookup(flood->flow->regions, pointer);
    if (owner) {
        // Only a region that escaped stops short of a neighbour.
        flood->region->escapes |= owner != flood->region;
        return;
    }
    g_hash_table_insert(flood->flow->regions, pointer, flood->region);
    g_ptr_array_add(flood->work, pointer);
}

static LLVMOpcode any_opcode_of(LLVMValueRef value) {
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : opcode_of(value);
}

// Whether the result points where its pointer operands do.
static bool derives_pointer(LLVMValueRef value) {
    switch (any_opcode_of(value)) {
    case LLVMGetElementPtr:
    case LLVMAddrSpaceCast:
    case LLVMBitCast:
    case LLVMFreeze:
    case LLVMSelect:
    case LLVMPHI:
        return true;
    default:
        return false;
    }
}

static void join_pointer_operands(struct flood *flood, LLVMValueRef user) {
    for (int i = 0; i < LLVMGetNumOperands(user); i++)
        if (address_space_of(LLVMGetOperand(user, i)) != SPACE_NONE)
            join(flood, LLVMGetOperand(user, i));
}

static void join_arguments(struct flood *flood, LLVMValueRef parameter) {
    const struct site *site = site_of(flood->flow, parameter);
    flood->region->escapes |= !site->callers_listed;
    EACH_CALL_TO (call, site->node)
        if (matches_callee(call))
            join(flood, LLVMGetOperand(call->instruction, argument_index(parameter)));
}

static void join_returns(struct flood *flood, LLVMValueRef function) {
    const struct site *site = site_of(flood->flow, function);
    flood->region->escapes |= !site->callers_listed;
    EACH_ITEM (LLVMValueRef, returned, site->returned)
        join(flood, returned);
    EACH_CALL_TO (call, site->node)
        if (matches_callee(call))
            join(flood, call->instruction);
}

static void join_sources(struct flood *flood, LLVMValueRef pointer) {
    struct region *region = flood->region;
    if (derives_pointer(pointer)) {
        join_pointer_operands(flood, pointer);
    } else if (LLVMIsAArgument(pointer)) {
        join_arguments(flood, pointer);
    } else if (is_call(pointer) && called_body(flood->flow, pointer, true)) {
        join(flood, called_body(flood->flow, pointer, true));
    } else if (LLVMIsAAllocaInst(pointer)) {
        region->predictable = true;
    } else if (LLVMIsAGlobalVariable(pointer)) {
        region->predictable = true;
        region->escapes |= !is_local(pointer) && !flood->flow->settings.linked;
    } else {
        region->escapes = true;
    }
}

static void join_callee(struct flood *flood, LLVMValueRef call, unsigned index) {
    if (marks_lifetime(call))
        return;
    LLVMValueRef callee = called_body(flood->flow, call, false);
    bool passed = callee && index < LLVMCountParams(callee);
    if (passed)
        join(flood, LLVMGetParam(callee, index));
    flood->region->escapes |= !passed || !called_body(flood->flow, call, true);
}

static void join_user(struct flood *flood, LLVMUseRef use) {
    struct region *region = flood->region;
    LLVMValueRef user = LLVMGetUser(use);
    if (derives_pointer(user)) {
        join(flood, user);
    } else if (is_call(user)) {
        join_callee(flood, user, operand_index(use));
    } else if (opcode_of(user) == LLVMLoad) {
        if (!LLVMGetVolatile(user))
            g_ptr_array_add(region->loads, user);
    } else if (opcode_of(user) == LLVMStore && operand_index(use) == 1) {
        region->predictable = true;
    } else if (opcode_of(user) == LLVMICmp) {
        // Where two pointers compare equal, one may stand in for the other.
        LLVMValueRef other = LLVMGetOperand(user, 1 - operand_index(use));
        if (!LLVMIsNull(other) || is_usable_null(other))
            join(flood, other);
    } else if (opcode_of(user) == LLVMRet) {
        join(flood, function_of(user));
    } else {
        region->escapes = true;
    }
}

static void region_free(void *region) {
    g_ptr_array_unref(((struct region *)region)->loads);
    g_free(region);
}

const struct region *region_of(struct flow *flow, LLVMValueRef pointer) {
    struct region *region = g_hash_table_lookup(flow->regions, pointer);
    if (region)
        return region;
    region = g_new0(struct region, 1);
    region->loads = g_ptr_array_new();
    g_ptr_array_add(flow->all_regions, region);
    g_ptr_array_set_free_func(flow->all_regions, region_free);

    g_autoptr(GPtrArray) work = g_ptr_array_new();
    struct flood flood = {flow, region, work};
    join(&flood, pointer);
    EACH_ITEM (LLVMValueRef, member, work) {
        if (LLVMIsAFunction(member)) {
            // Its address may be the member too; a function that returns no pointer leads nowhere.
            bool returns_pointer =
                LLVMGetTypeKind(LLVMGetReturnType(LLVMGlobalGetValueType(member))) ==
                LLVMPointerTypeKind;
            if (returns_pointer && !LLVMIsDeclaration(member))
                join_returns(&flood, member);
            else
                region->escapes = true;
            continue;
        }
        join_sources(&flood, member);
        EACH_USE (use, member)
            join_user(&flood, use);
    }
    region->predictable |= region->escapes;
    return region;
}
