// IR arithmetic promises neither to quiet NaNs nor to flush denormals (LangRef, "Behavior of
// Floating-Point NaN values"); the machine instruction does both. So a result is canonical only if
// every way in which an optimizer can get rid of that instruction leaves a canonical value too.
// A fold leaves an operand or a constant. Each function here is monotone in the operands' doubts.
#include "ir/canonical/trust.h"

#include "ir/versions.h"

static LLVMTypeKind kind_of(LLVMValueRef value) {
    return LLVMGetTypeKind(element_type(LLVMTypeOf(value)));
}

static bool any_has(const struct computation *c, doubts wanted) {
    for (unsigned i = 0; i < c->operation.operand_count; i++)
        if (c->operands[i] & wanted)
            return true;
    return false;
}

static bool all_have(const struct computation *c, doubts one_of) {
    for (unsigned i = 0; i < c->operation.operand_count; i++)
        if (!(c->operands[i] & one_of))
            return false;
    return true;
}

static unsigned all_operands(const struct computation *c) {
    return (1U << c->operation.operand_count) - 1;
}

static unsigned when(bool condition, unsigned bits) { return condition ? bits : 0; }

// The operands that a fold may leave in the operation's place.
static unsigned fold_results(const struct computation *c) {
    doubts a = c->operands[0];
    doubts b = c->operands[1];
    doubts addend = c->operands[2];
    switch (c->operation.kind) {
    case OPERATION_ADD:
        return when(b & MAY_BE_ZERO, 1) | when(a & MAY_BE_ZERO, 2);
    case OPERATION_MULTIPLY:
        return when(b & MAY_BE_ONE, 1) | when(a & MAY_BE_ONE, 2);
    case OPERATION_DIVIDE:
        return when(b & MAY_BE_ONE, 1);
    case OPERATION_SCALE:
        return when(b & MAY_BE_ZERO, 1);
    case OPERATION_POWER:
        return when(b & MAY_BE_KNOWN, 1);
    case OPERATION_MULTIPLY_ADD: // the product of two constants may underflow to zero
        return when(b & MAY_BE_ONE && addend & MAY_BE_ZERO, 1) |
               when(a & MAY_BE_ONE && addend & MAY_BE_ZERO, 2) |
               when((a | b) & MAY_BE_ZERO || a & b & MAY_BE_KNOWN, 4);
    case OPERATION_MIN_MAX:
        return when(c->overlapping || any_has(c, MAY_BE_EXTREME) || all_have(c, MAY_BE_KNOWN),
                    all_operands(c));
    case OPERATION_ROUND: // gfx6 rounds doubles with integer code that passes large inputs through
        return when(c->site->generation < 7 && kind_of(c->instruction) == LLVMDoubleTypeKind, 1);
    default:
        return 0;
    }
}

static bool is_argument_or_its_lane(LLVMValueRef value) {
    return LLVMIsAArgument(opcode_of(value) == LLVMExtractElement ? LLVMGetOperand(value, 0)
                                                                  : value);
}

// Where only a caller linked later can make both operands constant, it is opt that folds them
// and not llc, which never flushes. Linking hardly ever sets a mode for half.
static bool folds_with_flushing(const struct computation *c) {
    LLVMTypeRef type = LLVMTypeOf(c->instruction);
    struct denormal_mode mode = denormal_mode_for(c->site, type);
    if (is_call(c->instruction) || mode.output == DENORMAL_DYNAMIC ||
        mode.input == DENORMAL_DYNAMIC ||
        (c->operation.kind != OPERATION_ADD && c->operation.kind != OPERATION_MULTIPLY))
        return false;
    if (!(SCALAR_FOLDS_FLUSH && type == element_type(type)) &&
        (mode.named || kind_of(c->instruction) != LLVMHalfTypeKind))
        return false;
    for (unsigned i = 0; i < 2; i++)
        if (is_argument_or_its_lane(LLVMGetOperand(c->instruction, i)) &&
            !(c->operands[i] & MAY_BE_KNOWN_HERE) &&
            LLVMIsConstant(LLVMGetOperand(c->instruction, 1 - i)))
            return true;
    return false;
}

// What is left when all operands turn out to be constants.
static doubts constant_fold_doubts(const struct computation *c) {
    enum operation_kind kind = c->operation.kind;
    doubts result = KNOWN_AS_ANYTHING;
    bool is_coarse =
        kind == OPERATION_ROUND || (kind == OPERATION_ADD && !all_have(c, MAY_BE_TINY));
    if (!is_coarse && !folds_with_flushing(c))
        result |= MAY_BE_DENORMAL | BECAUSE_FOLD;
    // The folding of instructions quiets NaNs. That of intrinsics varies.
    bool quiets = !is_call(c->instruction) || c->operation.traits & TRAIT_FOLDS_QUIETLY;
    if (!quiets && any_has(c, MAY_SIGNAL))
        result |= MAY_SIGNAL | BECAUSE_FOLD;
    if (all_have(c, MAY_BE_UNDEF))
        result |= MAY_BE_UNDEF | RAW | BECAUSE_UNDEF;
    return result;
}

// What an optimizer may learn of the result although an operand is opaque.
static doubts learnable(const struct computation *c, LLVMFastMathFlags flags) {
    enum operation_kind kind = c->operation.kind;
    bool can_cancel =
        kind == OPERATION_ADD || kind == OPERATION_DIVIDE || kind == OPERATION_MULTIPLY_ADD;
    if (flags & (LLVMFastMathNoNaNs | LLVMFastMathAllowReassoc) || all_have(c, MAY_BE_KNOWN) ||
        (can_cancel && (c->overlapping || all_have(c, MAY_BE_INTEGRAL))) ||
        ((kind == OPERATION_POWER || kind == OPERATION_FUNCTION || kind == OPERATION_PACK) &&
         any_has(c, MAY_BE_KNOWN)))
        return KNOWN_AS_ANYTHING;
    doubts absorbing = kind == OPERATION_ADD ? MAY_BE_EXTREME : MAY_BE_EXTREME | MAY_BE_ZERO;
    return when(any_has(c, absorbing), KNOWN_AS_ZERO | MAY_BE_EXTREME);
}

// The producer's own flags do not count: several combines ask only for those of the user.
static doubts merging(const struct computation *c, LLVMFastMathFlags flags) {
    enum operation_kind kind = c->operation.kind;
    LLVMTypeKind type = kind_of(c->instruction);
    // x + x is a product, and a sum takes in the products among its operands.
    bool sums = kind == OPERATION_ADD || kind == OPERATION_MULTIPLY_ADD;
    bool doubles = sums && c->overlapping;
    bool product = c->operation.traits & TRAIT_ENDS_IN_PRODUCT || doubles ||
                   (sums && any_has(c, MERGES_AS_FLOAT_PRODUCT | MERGES_AS_EXTENSION));
    // (x + 1) * y becomes x * y + y.
    bool fuses = c->operation.traits & TRAIT_FUSES || doubles || (sums && any_has(c, MAY_BE_ONE)) ||
                 (kind == OPERATION_MULTIPLY_ADD && c->operands[2] & MAY_BE_ZERO);
    return MERGES_BY_REASSOC | when(fuses, MERGES_BY_CONTRACT) |
           when(flags & (LLVMFastMathAllowContract | LLVMFastMathAllowReassoc), MERGES_ELSEWHERE) |
           when(product && type == LLVMFloatTypeKind, MERGES_AS_FLOAT_PRODUCT) |
           when((product && type == LLVMHalfTypeKind) ||
                    (sums && any_has(c, MERGES_AS_HALF_PRODUCT)),
                MERGES_AS_HALF_PRODUCT) |
           when(any_has(c, MAY_BE_EXTENDED), MERGES_AS_EXTENSION) |
           when(kind == OPERATION_SCALE, MERGES_AS_SCALING);
}

// What the machine instruction itself lets through.
static doubts hardware_doubts(const struct computation *c) {
    struct denormal_mode mode = denormal_mode_for(c->site, LLVMTypeOf(c->instruction));
    if (mode.output != DENORMAL_FLUSHED && mode.input != DENORMAL_IEEE && mode.input != mode.output)
        return MAY_BE_DENORMAL | BECAUSE_MODE; // it makes denormals that the call then flushes
    bool half = kind_of(c->instruction) == LLVMHalfTypeKind;
    if (c->operation.kind == OPERATION_POWER ||
        (half && c->operation.traits & TRAIT_HALF_UNFLUSHED))
        return MAY_BE_DENORMAL | BECAUSE_OPERATION;
    if (c->operation.kind == OPERATION_MIN_MAX && c->site->generation < 9)
        return when(any_has(c, MAY_BE_DENORMAL), MAY_BE_DENORMAL | BECAUSE_PROCESSOR);
    return 0;
}

static doubts doubts_of_copies(const struct computation *c, unsigned copied) {
    doubts result = 0;
    for (unsigned i = 0; i < c->operation.operand_count; i++)
        result |= when(copied & 1U << i, c->operands[i] & ~BECAUSE);
    return result | when(result & RAW, BECAUSE_FOLD);
}

static doubts arithmetic_doubts(const struct computation *c, LLVMFastMathFlags flags,
                                unsigned *copied) {
    // Reassociation reaches through any operand that is computed: (x + y) - y is x.
    if (flags & LLVMFastMathAllowReassoc && c->operation.kind != OPERATION_ROUND &&
        (any_has(c, MAY_BE_COMPUTED) || c->overlapping))
        return ANYTHING | BECAUSE_FOLD;
    *copied = fold_results(c);
    return MAY_BE_COMPUTED | doubts_of_copies(c, *copied) | hardware_doubts(c) | merging(c, flags) |
           (all_have(c, MAY_BE_KNOWN) ? constant_fold_doubts(c) : 0) | learnable(c, flags) |
           when(any_has(c, MAY_BE_POISON), MAY_BE_POISON) |
           when(all_have(c, MAY_BE_INTEGRAL | MAY_BE_KNOWN), MAY_BE_INTEGRAL);
}

// The result is one of the operands, quieted and flushed unless the operation folds away.
static doubts min_max_doubts(const struct computation *c, unsigned *copied) {
    *copied = all_operands(c);
    return (doubts_of_copies(c, *copied) & ~(RAW | BECAUSE | MAY_BE_UNDEF)) | MERGES_BY_REASSOC |
           doubts_of_copies(c, fold_results(c)) | hardware_doubts(c);
}

static doubts extension_doubts(const struct computation *c, LLVMFastMathFlags flags) {
    doubts operand = c->operands[0];
    if (flags & LLVMFastMathAllowContract && operand & MAY_BE_TRUNCATED)
        return ANYTHING | BECAUSE_FOLD;
    doubts result = operand | MAY_BE_EXTENDED | MERGES_AS_EXTENSION | MERGES_BY_REASSOC;
    // Widening bfloat is a shift, and before gfx8 a half may sit in its register as a float.
    LLVMTypeKind from = kind_of(LLVMGetOperand(c->instruction, 0));
    if (kind_of(c->instruction) == LLVMFloatTypeKind &&
        (from == LLVMBFloatTypeKind || c->site->generation < 8))
        return result | RAW | BECAUSE_OPERATION;
    return operand & MAY_BE_UNDEF ? result : result & ~(RAW | BECAUSE);
}

static doubts truncation_doubts(const struct computation *c, LLVMFastMathFlags flags,
                                unsigned *copied) {
    if (any_has(c, MAY_BE_EXTENDED))
        return ANYTHING | BECAUSE_FOLD;
    LLVMTypeKind from = kind_of(LLVMGetOperand(c->instruction, 0));
    LLVMTypeKind to = kind_of(c->instruction);
    bool one_instruction = (from == LLVMDoubleTypeKind && to == LLVMFloatTypeKind) ||
                           (from == LLVMFloatTypeKind && to == LLVMHalfTypeKind);
    // The two halves of a pack fold on their own.
    doubts folded = when(any_has(c, MAY_BE_KNOWN), constant_fold_doubts(c)) |
                    when(any_has(c, MAY_BE_UNDEF), MAY_BE_UNDEF | RAW | BECAUSE_UNDEF);
    return arithmetic_doubts(c, flags & ~LLVMFastMathAllowReassoc, copied) | merging(c, flags) |
           folded | MAY_BE_TRUNCATED | when(!one_instruction, RAW | BECAUSE_OPERATION);
}

static doubts conversion_doubts(const struct computation *c) {
    doubts operand = c->operands[0];
    bool boolean =
        LLVMGetIntTypeWidth(element_type(LLVMTypeOf(LLVMGetOperand(c->instruction, 0)))) == 1;
    return MAY_BE_COMPUTED | MAY_BE_INTEGRAL | MERGES_BY_REASSOC | (operand & MAY_BE_POISON) |
           when(boolean || operand & MAY_BE_KNOWN, KNOWN_AS_ANYTHING);
}

// An optimizer moves a negation into the arithmetic before it, and the flags go along.
static doubts negation_doubts(const struct computation *c, LLVMFastMathFlags flags) {
    doubts operand = c->operands[0];
    if (!(operand & MAY_BE_COMPUTED))
        return operand;
    return operand | when(flags & LLVMFastMathAllowReassoc, ANYTHING | BECAUSE_FOLD) |
           when(flags & LLVMFastMathNoNaNs, KNOWN_AS_ANYTHING) |
           when(flags & LLVMFastMathAllowContract, MERGES_ELSEWHERE);
}

doubts computation_doubts(const struct computation *c, unsigned *copied) {
    LLVMFastMathFlags flags = math_flags(c->site, c->instruction);
    LLVMTypeKind type = kind_of(c->instruction);
    *copied = 1;
    if (c->operation.kind == OPERATION_FROM_INTEGER)
        return conversion_doubts(c);
    if (c->operation.kind == OPERATION_NEGATE)
        return negation_doubts(c, flags);
    // Arithmetic on bfloat is done in float, under the mode of float.
    if (type != LLVMHalfTypeKind && type != LLVMFloatTypeKind && type != LLVMDoubleTypeKind)
        return ANYTHING | BECAUSE_OPERATION;
    if (c->operation.kind == OPERATION_EXTEND)
        return extension_doubts(c, flags);
    *copied = 0;
    if (c->operation.kind == OPERATION_TRUNCATE || c->operation.kind == OPERATION_PACK)
        return truncation_doubts(c, flags, copied);
    return c->operation.kind == OPERATION_MIN_MAX ? min_max_doubts(c, copied)
                                                  : arithmetic_doubts(c, flags, copied);
}
