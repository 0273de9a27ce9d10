#include "ir/canonical/sources.h"

#include "ir/canonical/fates.h"
#include "ir/canonical/promises.h"

static struct equation unknown(doubts because) {
    return (struct equation){.added = ANYTHING | because, .origins = any_origin};
}

// A value from outside, which only a test can reveal. Values with one origin may be equal.
static struct equation opaque(const void *origin, unsigned fate, doubts because) {
    return (struct equation){
        .added = RAW | because | MAY_BE_POISON | MERGES_BY_REASSOC |
                 (fate & FATE_TESTED ? KNOWN_AS_ANYTHING : 0),
        .origins = {1, {origin}},
    };
}

static void apply_attributes(struct equation *equation, LLVMValueRef holder,
                             LLVMAttributeIndex index) {
    uint64_t excluded = excluded_classes(holder, index);
    equation->added |= excluded ? MAY_BE_POISON : 0;
    equation->cleared |= excluded & CLASS_SIGNALING ? MAY_SIGNAL : 0;
    equation->cleared |= (excluded & CLASS_SUBNORMAL) == CLASS_SUBNORMAL ? MAY_BE_DENORMAL : 0;
    if (is_pinned_by_attributes(holder, index))
        equation->added |= KNOWN_AS_ANYTHING;
    if (enum_attribute(holder, index, "noundef"))
        equation->cleared |= MAY_BE_POISON;
}

static struct equation argument_equation(struct flow *flow, LLVMValueRef argument,
                                         GPtrArray *inputs) {
    const struct site *site = site_of(flow, argument);
    struct equation equation = {};
    if (!site->callers_known)
        equation = opaque(argument, fate_of(flow, argument), BECAUSE_ARGUMENT);
    if (!site->callers_listed) {
        // How a caller's own arithmetic merges with ours is not ours to decide.
        equation.added |= ANYTHING & ~MERGES;
        equation.added &= ~MAY_BE_KNOWN_HERE;
        equation.origins = any_origin;
    }
    unsigned index = argument_index(argument);
    EACH_CALL_TO (call, site->node) {
        if (!matches_callee(call))
            continue;
        g_ptr_array_add(inputs, LLVMGetOperand(call->instruction, index));
        if (!modes_agree(site, site_of(flow, call->instruction), LLVMTypeOf(argument)))
            equation.added |= RAW | BECAUSE_MODE;
    }
    apply_attributes(&equation, site->node->function, index + 1);
    return equation;
}

static struct equation load_equation(struct flow *flow, LLVMValueRef load) {
    struct equation equation = unknown(BECAUSE_LOAD);
    if (LLVMGetVolatile(load)) {
        equation = opaque(load, fate_of(flow, load), BECAUSE_LOAD);
    } else {
        const struct region *region = region_of(flow, LLVMGetOperand(load, 0));
        if (!region->predictable)
            equation = opaque(region, fate_of_contents(flow, region), BECAUSE_LOAD);
    }
    if (is_pinned_by_metadata(load))
        equation.added |= KNOWN_AS_ANYTHING;
    if (attached_metadata(load, "noundef"))
        equation.cleared |= MAY_BE_POISON;
    return equation;
}

// Such as OpenCL's image reads.
static bool is_beyond_folding(const struct flow *flow, LLVMValueRef call) {
    LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(call));
    return flow->settings.linked && callee && LLVMIsDeclaration(callee) && !*intrinsic_of(callee) &&
           LLVMCanValueUseFastMathFlags(call) && !may_fold_to_arguments(call, callee);
}

static struct equation call_equation(struct flow *flow, LLVMValueRef call, GPtrArray *inputs) {
    LLVMValueRef body = called_body(flow, call, true);
    struct equation equation = unknown(*intrinsic_of(call) ? BECAUSE_OPERATION : BECAUSE_CALL);
    if (body) {
        g_ptr_array_add(inputs, body);
        bool agree = modes_agree(site_of(flow, call), site_of(flow, body), LLVMTypeOf(call));
        equation = (struct equation){.added = agree ? 0 : RAW | BECAUSE_MODE};
        apply_attributes(&equation, body, LLVMAttributeReturnIndex);
    } else if (reads_resource(intrinsic_of(call))) {
        // Two reads of one place are one value, even where they start as different intrinsics.
        equation = opaque(flow->resource_reads, fate_of_equal_calls(flow, call), BECAUSE_LOAD);
        if (leaves_lanes_unread(call))
            equation = unknown(BECAUSE_UNDEF);
    } else if (is_beyond_folding(flow, call)) {
        equation = opaque(LLVMGetCalledValue(call), fate_of_equal_calls(flow, call), BECAUSE_CALL);
        apply_attributes(&equation, LLVMGetCalledValue(call), LLVMAttributeReturnIndex);
    }
    apply_attributes(&equation, call, LLVMAttributeReturnIndex);
    return equation;
}

static struct equation reading(struct equation equation, LLVMValueRef instruction, unsigned first,
                               unsigned count, GPtrArray *inputs) {
    for (unsigned i = first; i < first + count; i++)
        g_ptr_array_add(inputs, LLVMGetOperand(instruction, i));
    return equation;
}

static struct equation operation_equation(LLVMValueRef instruction, struct operation operation,
                                          GPtrArray *inputs) {
    struct equation equation = {.shape = SHAPE_COMPUTATION};
    if (operation.kind == OPERATION_SIGN)
        // The sign that copysign takes may be poison.
        equation =
            (struct equation){.added = LLVMGetNumOperands(instruction) > 2 ? MAY_BE_POISON : 0};
    else if (operation.kind == OPERATION_CANONICALIZE)
        // Either it stays, or it goes because its operand is canonical and merges with no user.
        equation = (struct equation){.cleared = RAW | BECAUSE | MERGES | MAY_BE_UNDEF};
    else if (operation.kind != OPERATION_EXTEND && operation.kind != OPERATION_MIN_MAX &&
             operation.kind != OPERATION_FROM_INTEGER && operation.kind != OPERATION_NEGATE)
        equation.origins = (struct origins){1, {instruction}};
    if (is_call(instruction) && operation.kind != OPERATION_CANONICALIZE)
        apply_attributes(&equation, instruction, LLVMAttributeReturnIndex);
    return reading(equation, instruction, 0, operation.operand_count, inputs);
}

static bool is_wide_integer(LLVMValueRef value) {
    return LLVMGetIntTypeWidth(element_type(LLVMTypeOf(value))) > 1;
}

static struct equation instruction_equation(struct flow *flow, LLVMValueRef instruction,
                                            GPtrArray *inputs) {
    struct operation operation = operation_of(instruction);
    if (operation.kind != OPERATION_UNKNOWN)
        return operation_equation(instruction, operation, inputs);

    struct equation copy = {};
    LLVMValueRef first = LLVMGetNumOperands(instruction) ? LLVMGetOperand(instruction, 0) : nullptr;
    switch (opcode_of(instruction)) {
    case LLVMPHI:
        return reading(copy, instruction, 0, LLVMCountIncoming(instruction), inputs);
    case LLVMSelect: // its condition may be poison
        return reading((struct equation){.added = MAY_BE_POISON}, instruction, 1, 2, inputs);
    case LLVMFreeze:
        return reading((struct equation){.shape = SHAPE_FREEZE}, instruction, 0, 1, inputs);
    case LLVMInsertElement:
        return reading((struct equation){.shape = SHAPE_INSERT}, instruction, 0, 2, inputs);
    case LLVMExtractElement:
        return reading((struct equation){.shape = SHAPE_EXTRACT}, instruction, 0, 1, inputs);
    case LLVMShuffleVector:
        return reading((struct equation){.shape = SHAPE_SHUFFLE}, instruction, 0, 2, inputs);
    case LLVMBitCast:
        if (opcode_of(first) == LLVMBitCast &&
            LLVMTypeOf(LLVMGetOperand(first, 0)) == LLVMTypeOf(instruction))
            return reading(copy, first, 0, 1, inputs);
        break;
    case LLVMZExt:
    case LLVMSExt:
        if (is_wide_integer(first))
            return reading((struct equation){.added = MAY_BE_POISON}, instruction, 0, 1, inputs);
        break;
    case LLVMLoad:
        return load_equation(flow, instruction);
    case LLVMCall:
    case LLVMInvoke:
        return call_equation(flow, instruction, inputs);
    default:
        break;
    }
    return unknown(BECAUSE_OPERATION);
}

struct equation equation_for(struct flow *flow, LLVMValueRef value, GPtrArray *inputs) {
    if (LLVMIsAFunction(value)) {
        g_ptr_array_extend(inputs, site_of(flow, value)->returned, nullptr, nullptr);
        return (struct equation){};
    }
    if (LLVMIsConstant(value))
        return (struct equation){.shape = SHAPE_CONSTANT, .added = MERGES_BY_REASSOC};
    if (LLVMIsAArgument(value))
        return argument_equation(flow, value, inputs);

    struct equation equation = instruction_equation(flow, value, inputs);
    // A canonicalize call may go, and its flags with it.
    if (!LLVMCanValueUseFastMathFlags(value) || operation_of(value).kind == OPERATION_CANONICALIZE)
        return equation;
    LLVMFastMathFlags flags = LLVMGetFastMathFlags(value);
    equation.added |= flags & (LLVMFastMathNoNaNs | LLVMFastMathNoInfs) ? MAY_BE_POISON : 0;
    equation.cleared |= flags & LLVMFastMathNoNaNs ? MAY_SIGNAL : 0;
    return equation;
}
