#include "ir/canonical/doubts.h"

const struct origins any_origin = {.count = MOST_ORIGINS + 1};

static bool contains(const struct origins *origins, const void *member) {
    for (unsigned i = 0; i < origins->count; i++)
        if (origins->members[i] == member)
            return true;
    return false;
}

bool origins_merge(struct origins *into, const struct origins *from) {
    unsigned before = into->count;
    if (from->count > MOST_ORIGINS)
        *into = any_origin;
    for (unsigned i = 0; i < from->count && into->count <= MOST_ORIGINS; i++) {
        if (contains(into, from->members[i]))
            continue;
        if (into->count < MOST_ORIGINS)
            into->members[into->count] = from->members[i];
        into->count++;
    }
    return into->count != before;
}

bool origins_overlap(const struct origins *a, const struct origins *b) {
    if (a->count > MOST_ORIGINS || b->count > MOST_ORIGINS)
        return a->count && b->count;
    for (unsigned i = 0; i < a->count; i++)
        if (contains(b, a->members[i]))
            return true;
    return false;
}

static doubts float_doubts(LLVMValueRef constant, unsigned exponent_bits, unsigned fraction_bits) {
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(constant));
    LLVMTypeRef integer = LLVMIntTypeInContext(context, 1 + exponent_bits + fraction_bits);
    uint64_t bits = LLVMConstIntGetZExtValue(LLVMConstBitCast(constant, integer));

    uint64_t smallest_normal = UINT64_C(1) << fraction_bits;
    uint64_t infinity = ((UINT64_C(1) << exponent_bits) - 1) << fraction_bits;
    uint64_t one = (infinity >> 1) & infinity;
    uint64_t default_nan = infinity | smallest_normal >> 1;
    uint64_t magnitude = bits & (infinity | (smallest_normal - 1));

    // The compiler rewrites any other NaN to the default one, so the call shows even on a quiet
    // one.
    if (magnitude > infinity && bits != default_nan)
        return KNOWN | MAY_BE_EXTREME | MAY_SIGNAL | BECAUSE_CONSTANT;
    if (magnitude >= infinity - 1)
        return KNOWN | MAY_BE_EXTREME;
    if (!magnitude)
        return KNOWN_AS_ZERO;
    if (magnitude < smallest_normal)
        return KNOWN_AS_ZERO | MAY_BE_DENORMAL | BECAUSE_CONSTANT;
    // From here up, all that can cancel it is a multiple of the smallest normal number.
    if (magnitude < (fraction_bits + 2) * smallest_normal)
        return KNOWN | MAY_BE_TINY;
    return magnitude == one ? KNOWN | MAY_BE_ONE : KNOWN;
}

doubts constant_doubts(LLVMValueRef constant) {
    if (LLVMIsPoison(constant))
        return KNOWN_AS_ANYTHING | MAY_BE_POISON;
    if (LLVMIsUndef(constant))
        return KNOWN_AS_ANYTHING | MAY_BE_UNDEF | RAW | BECAUSE_UNDEF;
    if (LLVMIsAConstantInt(constant))
        return LLVMIsNull(constant) ? KNOWN_AS_ZERO : KNOWN;
    switch (LLVMIsAConstantFP(constant) ? LLVMGetTypeKind(LLVMTypeOf(constant))
                                        : LLVMVoidTypeKind) {
    case LLVMHalfTypeKind:
        return float_doubts(constant, 5, 10);
    case LLVMBFloatTypeKind:
        return float_doubts(constant, 8, 7);
    case LLVMFloatTypeKind:
        return float_doubts(constant, 8, 23);
    case LLVMDoubleTypeKind:
        return float_doubts(constant, 11, 52);
    default:
        return ANYTHING | BECAUSE_CONSTANT;
    }
}

doubts constant_doubts_in_any_lane(LLVMValueRef constant) {
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (LLVMGetTypeKind(type) != LLVMVectorTypeKind || LLVMIsUndef(constant) ||
        LLVMIsAConstantExpr(constant))
        return constant_doubts(constant);
    doubts all = 0;
    unsigned distinct = LLVMIsNull(constant) ? 1 : LLVMGetVectorSize(type);
    for (unsigned lane = 0; lane < distinct; lane++)
        all |= constant_doubts(LLVMGetAggregateElement(constant, lane));
    return all;
}
