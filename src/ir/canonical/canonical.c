#include "ir/canonical/canonical.h"

#include "ir/canonical/fates.h"
#include "ir/canonical/solver.h"

struct canonical {
    struct flow *flow;
    struct solver *solver;
};

struct canonical *canonical_new(struct unit *unit, bool linked) {
    struct canonical *analysis = g_new(struct canonical, 1);
    analysis->flow = flow_new(unit, linked);
    analysis->solver = solver_new(analysis->flow);
    return analysis;
}

void canonical_free(struct canonical *analysis) {
    solver_free(analysis->solver);
    flow_free(analysis->flow);
    g_free(analysis);
}

static uint32_t lanes_shuffled(LLVMValueRef shuffle, unsigned operand, unsigned width) {
    uint32_t lanes = 0;
    for (unsigned i = 0; i < LLVMGetNumMaskElements(shuffle); i++) {
        int source = LLVMGetMaskValue(shuffle, i);
        if (source >= 0 && source / width == operand)
            lanes |= 1U << source % width;
    }
    return lanes;
}

// It looks through further canonicalize calls, so that their going changes no answer.
static uint32_t lanes_read(LLVMValueRef call, unsigned width) {
    uint32_t lanes = 0;
    g_autoptr(GPtrArray) calls = g_ptr_array_new();
    g_ptr_array_add(calls, call);
    EACH_ITEM (LLVMValueRef, each, calls) {
        EACH_USE (use, each) {
            LLVMValueRef user = LLVMGetUser(use);
            uint64_t lane;
            if (operation_of(user).kind == OPERATION_CANONICALIZE)
                g_ptr_array_add(calls, user);
            else if (opcode_of(user) == LLVMShuffleVector)
                lanes |= lanes_shuffled(user, operand_index(use), width);
            else if (opcode_of(user) == LLVMExtractElement &&
                     integer_constant(LLVMGetOperand(user, 1), &lane) && lane < width)
                lanes |= 1U << lane;
            else
                return ~0U;
        }
    }
    return lanes ? lanes : ~0U;
}

static const char *why_raw(doubts raw) {
    static const struct {
        doubts because;
        const char *text;
    } reasons[] = {
        {BECAUSE_MODE, "its operand may be made under another denormal or IEEE mode"},
        {BECAUSE_PROCESSOR, "minima and maxima do not flush denormals before gfx900, and the "
                            "processor is older or unknown"},
        {BECAUSE_UNDEF, "its operand may be undef, or frozen poison"},
        {BECAUSE_LOAD, "its operand may come straight from a load"},
        {BECAUSE_ARGUMENT, "its operand may be an argument from outside the module"},
        {BECAUSE_CALL, "its operand may be the result of a function whose body is not known"},
        {BECAUSE_OPERATION, "its operand may come from an operation that does not quiet and flush"},
        {BECAUSE_FOLD, "an optimizer may fold away the arithmetic that makes its operand"},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(reasons); i++)
        if (raw & reasons[i].because)
            return reasons[i].text;
    return "its operand may be a denormal constant or an unusual NaN";
}

// With the call gone, a user could absorb the producer and round once in place of twice.
static bool is_fence(const struct site *site, LLVMTypeRef type, doubts producer, unsigned fate) {
    // A sum of floats takes in a product of halves only where floats are flushed.
    bool mixes = LLVMGetTypeKind(element_type(type)) == LLVMHalfTypeKind
                     ? fate & FATE_EXTENDED_AND_ADDED
                     : fate & FATE_ADDED && !keeps_denormals(site, type);
    return (producer & MERGES_BY_REASSOC && fate & FATE_REASSOC) ||
           (producer & MERGES_BY_CONTRACT && fate & FATE_CONTRACT) ||
           (producer & MERGES_ELSEWHERE && fate & FATE_UNKNOWN_CODE) ||
           (producer & MERGES_AS_FLOAT_PRODUCT && fate & FATE_TRUNCATED_TO_HALF) ||
           (producer & MERGES_AS_HALF_PRODUCT && mixes) ||
           (producer & MERGES_AS_SCALING && fate & FATE_SCALED) ||
           (producer & MERGES_AS_EXTENSION && fate & FATE_TRUNCATED);
}

const char *why_call_stays(struct canonical *analysis, LLVMValueRef call) {
    const struct site *site = site_of(analysis->flow, call);
    if (site->unruly || has_attribute(call, "strictfp"))
        return "the function is strictfp, or changes the floating-point mode";

    unsigned lane_count;
    const doubts *lanes = solve(analysis->solver, LLVMGetOperand(call, 0), &lane_count);
    doubts harmful = keeps_denormals(site, LLVMTypeOf(call)) ? MAY_SIGNAL : RAW;
    doubts all = 0;
    uint32_t read = 0;
    for (unsigned lane = 0; lane < lane_count; lane++) {
        all |= lanes[lane];
        if (!(lanes[lane] & harmful))
            continue;
        read = read ? read : lanes_read(call, lane_count);
        if (lane_count == 1 || read & 1U << lane)
            return why_raw(lanes[lane]);
    }
    if (all & MERGES && is_fence(site, LLVMTypeOf(call), all, fate_of(analysis->flow, call)))
        return "it keeps a later operation from merging with the one before, which would change "
               "the rounding";
    return nullptr;
}
