// What one lane of a value may be. No doubts is the best case, and doubts only ever grow, so a
// loop may assume the best of itself until shown otherwise.
#pragma once

#include "ir/values.h"

typedef uint32_t doubts;

enum : doubts {
    // The ways not to be canonical.
    MAY_SIGNAL = 1 << 0,
    MAY_BE_DENORMAL = 1 << 1,
    RAW = MAY_SIGNAL | MAY_BE_DENORMAL,

    // An optimizer may learn the value. A value without MAY_BE_KNOWN is *opaque*.
    MAY_BE_KNOWN = 1 << 2,
    MAY_BE_KNOWN_HERE = 1 << 3, // from a constant here, not just from callers linked later
    MAY_BE_ZERO = 1 << 4,       // these four: what it may be known as, give or take the sign
    MAY_BE_TINY = 1 << 5,       // so near zero that its sum with another may be a denormal
    MAY_BE_ONE = 1 << 6,
    MAY_BE_EXTREME = 1 << 7, // a NaN, an infinity or the largest finite value
    KNOWN = MAY_BE_KNOWN | MAY_BE_KNOWN_HERE,
    KNOWN_AS_ZERO = KNOWN | MAY_BE_ZERO | MAY_BE_TINY,
    KNOWN_AS_ANYTHING = KNOWN_AS_ZERO | MAY_BE_ONE | MAY_BE_EXTREME,

    // Where it may come from, for the folds that reach further than one operation.
    MAY_BE_UNDEF = 1 << 8,
    MAY_BE_POISON = 1 << 9,
    MAY_BE_EXTENDED = 1 << 10,
    MAY_BE_TRUNCATED = 1 << 11,
    MAY_BE_COMPUTED = 1 << 12,
    MAY_BE_INTEGRAL = 1 << 13, // arithmetic on such values can turn into integer arithmetic

    // How its producer may merge with a user, were no canonicalize call between them.
    MERGES_BY_REASSOC = 1 << 14,
    MERGES_BY_CONTRACT = 1 << 15,
    MERGES_ELSEWHERE = 1 << 16, // has either flag, so a user out of sight may merge with it
    MERGES_AS_FLOAT_PRODUCT = 1 << 17,
    MERGES_AS_HALF_PRODUCT = 1 << 18,
    MERGES_AS_EXTENSION = 1 << 19,
    MERGES_AS_SCALING = 1 << 20,
    MERGES = (MERGES_AS_SCALING << 1) - MERGES_BY_REASSOC,

    // Why it is raw, for messages.
    BECAUSE_MODE = 1 << 21,
    BECAUSE_PROCESSOR = 1 << 22,
    BECAUSE_FOLD = 1 << 23,
    BECAUSE_OPERATION = 1 << 24,
    BECAUSE_UNDEF = 1 << 25,
    BECAUSE_LOAD = 1 << 26,
    BECAUSE_ARGUMENT = 1 << 27,
    BECAUSE_CALL = 1 << 28,
    BECAUSE_CONSTANT = 1 << 29,
    BECAUSE = (BECAUSE_CONSTANT << 1) - BECAUSE_MODE,

    // A value that the analysis cannot follow: it may turn out to be any other.
    ANYTHING = RAW | KNOWN_AS_ANYTHING | MAY_BE_POISON | MAY_BE_EXTENDED | MAY_BE_TRUNCATED |
               MAY_BE_COMPUTED | MAY_BE_INTEGRAL | MERGES,
};

static constexpr int MOST_ORIGINS = 4;

// The values of which a value may be a copy, give or take the sign.
struct origins {
    unsigned count; // above MOST_ORIGINS: any value at all
    const void *members[MOST_ORIGINS];
};

extern const struct origins any_origin;

// True if `into` grew.
bool origins_merge(struct origins *into, const struct origins *from);
bool origins_overlap(const struct origins *a, const struct origins *b);

// Of a scalar constant.
doubts constant_doubts(LLVMValueRef constant);
// Of all lanes of a constant together.
doubts constant_doubts_in_any_lane(LLVMValueRef constant);
