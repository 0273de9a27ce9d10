// Doubts flow from operands to users until nothing changes. A term can change only once for each
// doubt, and an answer is final, so all questions together take linear time.
#include "ir/canonical/solver.h"

struct term {
    LLVMValueRef value;
    struct equation equation; // its origins grow into the answer
    struct term *inputs[MOST_OPERANDS];
    GSList *users;
    bool settled, queued;
    unsigned lane_count;
    doubts lanes[];
};

struct solver {
    struct flow *flow;
    GHashTable *terms;
    GPtrArray *found, *work, *inputs;
};

struct solver *solver_new(struct flow *flow) {
    struct solver *solver = g_new(struct solver, 1);
    *solver = (struct solver){flow, g_hash_table_new_full(nullptr, nullptr, nullptr, g_free),
                              g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};
    return solver;
}

void solver_free(struct solver *solver) {
    g_hash_table_unref(solver->terms);
    g_ptr_array_unref(solver->found);
    g_ptr_array_unref(solver->work);
    g_ptr_array_unref(solver->inputs);
    g_free(solver);
}

static unsigned lanes_followed(LLVMValueRef value) {
    LLVMTypeRef type = LLVMIsAFunction(value) ? LLVMGetReturnType(LLVMGlobalGetValueType(value))
                                              : LLVMTypeOf(value);
    bool by_lane =
        LLVMGetTypeKind(type) == LLVMVectorTypeKind && LLVMGetVectorSize(type) <= MOST_LANES;
    return by_lane ? LLVMGetVectorSize(type) : 1;
}

static struct term *term_for(struct solver *solver, LLVMValueRef value) {
    struct term *term = g_hash_table_lookup(solver->terms, value);
    if (!term) {
        unsigned lane_count = lanes_followed(value);
        term = g_malloc0(sizeof *term + lane_count * sizeof(doubts));
        term->value = value;
        term->lane_count = lane_count;
        g_hash_table_insert(solver->terms, value, term);
        g_ptr_array_add(solver->found, term);
    }
    return term;
}

static doubts lane_of(const struct term *term, unsigned lane) {
    return term->lanes[term->lane_count == 1 ? 0 : lane];
}

static doubts any_lane_of(const struct term *term) {
    doubts all = 0;
    for (unsigned lane = 0; lane < term->lane_count; lane++)
        all |= term->lanes[lane];
    return all;
}

static bool add_doubts(struct term *term, unsigned lane, doubts more) {
    more = (more | term->equation.added) & ~term->equation.cleared;
    bool grew = more & ~term->lanes[lane];
    term->lanes[lane] |= more;
    return grew;
}

// Whether an index is a constant within the vector.
static bool fixed_index(LLVMValueRef index, LLVMValueRef vector, uint64_t *lane) {
    return integer_constant(index, lane) && *lane < LLVMGetVectorSize(LLVMTypeOf(vector));
}

static doubts constant_lane(const struct term *term, unsigned lane) {
    if (term->lane_count == 1 || LLVMIsAConstantExpr(term->value))
        return constant_doubts_in_any_lane(term->value);
    return constant_doubts(LLVMGetAggregateElement(term->value, lane));
}

static doubts inserted_lane(const struct term *term, unsigned lane) {
    doubts old = lane_of(term->inputs[0], lane);
    doubts new = lane_of(term->inputs[1], 0);
    uint64_t index;
    if (!fixed_index(LLVMGetOperand(term->value, 2), term->value, &index))
        return old | new | MAY_BE_POISON;
    if (term->lane_count != LLVMGetVectorSize(LLVMTypeOf(term->value)))
        return old | new;
    return index == lane ? new : old;
}

static doubts extracted_lane(const struct term *term) {
    uint64_t index;
    return fixed_index(LLVMGetOperand(term->value, 1), LLVMGetOperand(term->value, 0), &index)
               ? lane_of(term->inputs[0], index)
               : any_lane_of(term->inputs[0]) | MAY_BE_POISON;
}

static doubts shuffled_lane(const struct term *term, unsigned lane) {
    doubts poison = KNOWN_AS_ANYTHING | MAY_BE_POISON;
    if (term->lane_count != LLVMGetNumMaskElements(term->value))
        return any_lane_of(term->inputs[0]) | any_lane_of(term->inputs[1]) | poison;
    int source = LLVMGetMaskValue(term->value, lane);
    unsigned width = LLVMGetVectorSize(LLVMTypeOf(LLVMGetOperand(term->value, 0)));
    return source < 0 ? poison : lane_of(term->inputs[source / width], source % width);
}

static doubts frozen_lane(const struct term *term, unsigned lane) {
    doubts operand = lane_of(term->inputs[0], lane);
    return operand & MAY_BE_POISON ? operand | RAW | BECAUSE_UNDEF : operand;
}

static doubts computed_lane(struct solver *solver, const struct term *term, unsigned lane,
                            unsigned *copied) {
    struct computation computation = {term->value, site_of(solver->flow, term->value),
                                      operation_of(term->value), .overlapping = false};
    for (unsigned i = 0; i < computation.operation.operand_count; i++) {
        computation.operands[i] = lane_of(term->inputs[i], lane);
        for (unsigned j = 0; j < i; j++)
            computation.overlapping |= origins_overlap(&term->inputs[i]->equation.origins,
                                                       &term->inputs[j]->equation.origins);
    }
    return computation_doubts(&computation, copied);
}

static doubts evaluate_lane(struct solver *solver, const struct term *term, unsigned lane,
                            unsigned *copied) {
    *copied = ~0U;
    switch (term->equation.shape) {
    case SHAPE_CONSTANT:
        return constant_lane(term, lane);
    case SHAPE_INSERT:
        return inserted_lane(term, lane);
    case SHAPE_EXTRACT:
        return extracted_lane(term);
    case SHAPE_SHUFFLE:
        return shuffled_lane(term, lane);
    case SHAPE_FREEZE:
        return frozen_lane(term, lane);
    case SHAPE_COMPUTATION:
        return computed_lane(solver, term, lane, copied);
    default:
        return 0;
    }
}

static bool evaluate(struct solver *solver, struct term *term) {
    bool grew = false;
    for (unsigned lane = 0; lane < term->lane_count; lane++) {
        unsigned copied;
        doubts result = evaluate_lane(solver, term, lane, &copied);
        grew |= add_doubts(term, lane, result);
        if ((result & ANYTHING) == ANYTHING)
            grew |= origins_merge(&term->equation.origins, &any_origin);
        for (unsigned i = 0; i < MOST_OPERANDS && term->inputs[i]; i++)
            if (copied & 1U << i)
                grew |= origins_merge(&term->equation.origins, &term->inputs[i]->equation.origins);
    }
    return grew;
}

// A join takes in only the input that changed, since it may have thousands.
static bool update(struct solver *solver, struct term *user, const struct term *input) {
    if (user->equation.shape != SHAPE_JOIN)
        return evaluate(solver, user);
    bool grew = origins_merge(&user->equation.origins, &input->equation.origins);
    // Were this kept by lane, each call that goes could prove just one more, round after round.
    doubts shared = any_lane_of(input) & MAY_BE_KNOWN_HERE;
    for (unsigned lane = 0; lane < user->lane_count; lane++)
        grew |= add_doubts(user, lane, lane_of(input, lane) | shared);
    return grew;
}

static void explore(struct solver *solver, struct term *term) {
    g_ptr_array_set_size(solver->inputs, 0);
    term->equation = equation_for(solver->flow, term->value, solver->inputs);
    for (unsigned i = 0; i < solver->inputs->len; i++) {
        struct term *input = term_for(solver, solver->inputs->pdata[i]);
        if (term->equation.shape != SHAPE_JOIN)
            term->inputs[i] = input;
        else if (input->settled)
            update(solver, term, input);
        if (!input->settled)
            input->users = g_slist_prepend(input->users, term);
    }
}

static void enqueue(struct solver *solver, struct term *term) {
    if (!term->queued)
        g_ptr_array_add(solver->work, term);
    term->queued = true;
}

const doubts *solve(struct solver *solver, LLVMValueRef value, unsigned *lane_count) {
    const struct term *asked = term_for(solver, value);
    EACH_ITEM (struct term *, term, solver->found)
        explore(solver, term);
    EACH_ITEM (struct term *, term, solver->found) {
        evaluate(solver, term);
        enqueue(solver, term);
    }
    while (solver->work->len) {
        struct term *term = g_ptr_array_steal_index(solver->work, solver->work->len - 1);
        term->queued = false;
        for (GSList *user = term->users; user; user = user->next)
            if (update(solver, user->data, term))
                enqueue(solver, user->data);
    }
    EACH_ITEM (struct term *, term, solver->found) {
        term->settled = true;
        g_clear_slist(&term->users, nullptr);
    }
    g_ptr_array_set_size(solver->found, 0);
    *lane_count = asked->lane_count;
    return asked->lanes;
}
