// Fates flow from users back to operands. A question explores all that lies downstream and has no
// answer yet, and settles it for good, so all questions together take linear time.
#include "ir/canonical/fates.h"

#include "ir/canonical/doubts.h"
#include "ir/canonical/operations.h"

enum subject { SUBJECT_VALUE, SUBJECT_RESULTS, SUBJECT_CONTENTS };
// Arithmetic counts as a copy: it may fold to an operand, or merge with its neighbours.
enum passage { PASSAGE_COPY, PASSAGE_SIGN, PASSAGE_EXTENSION, PASSAGE_COUNT };

struct entry {
    const void *key;
    enum subject subject;
    unsigned fate;
    bool settled;
    GSList *sources[PASSAGE_COUNT];
};

struct search {
    struct flow *flow;
    GPtrArray *found;
    struct entry *current;
};

static struct entry *entry_for(struct search *search, const void *key, enum subject subject) {
    struct entry *entry = g_hash_table_lookup(search->flow->fates, key);
    if (!entry) {
        entry = g_new0(struct entry, 1);
        *entry = (struct entry){.key = key, .subject = subject};
        g_hash_table_insert(search->flow->fates, (void *)key, entry);
        g_ptr_array_add(search->found, entry);
    }
    return entry;
}

static unsigned carried(unsigned fate, enum passage passage) {
    if (passage == PASSAGE_SIGN && fate & FATE_BOUNDED_BY_ZERO)
        return fate | FATE_TESTED;
    if (passage == PASSAGE_EXTENSION && fate & FATE_ADDED)
        return fate | FATE_EXTENDED_AND_ADDED;
    return fate;
}

static void flows_to(struct search *search, const void *key, enum subject subject,
                     enum passage passage) {
    struct entry *target = entry_for(search, key, subject);
    if (target->settled)
        search->current->fate |= carried(target->fate, passage);
    else
        target->sources[passage] = g_slist_prepend(target->sources[passage], search->current);
}

static void copies_to(struct search *search, LLVMValueRef value) {
    flows_to(search, value, SUBJECT_VALUE, PASSAGE_COPY);
}

static void meet_operation(struct search *search, LLVMValueRef user, struct operation operation) {
    unsigned *fate = &search->current->fate;
    if (operation.kind != OPERATION_CANONICALIZE) {
        LLVMFastMathFlags flags = math_flags(site_of(search->flow, user), user);
        *fate |= flags & LLVMFastMathAllowContract ? FATE_CONTRACT : 0;
        if (operation.kind == OPERATION_DIVIDE && flags & LLVMFastMathAllowReciprocal)
            *fate |= FATE_CONTRACT; // it absorbs a square root
        *fate |= flags & LLVMFastMathAllowReassoc ? FATE_REASSOC : 0;
    }
    if (operation.kind == OPERATION_ADD || operation.kind == OPERATION_MULTIPLY_ADD)
        *fate |= FATE_ADDED;
    if (operation.kind == OPERATION_TRUNCATE || operation.kind == OPERATION_PACK)
        *fate |= LLVMGetTypeKind(element_type(LLVMTypeOf(user))) == LLVMHalfTypeKind
                     ? FATE_TRUNCATED | FATE_TRUNCATED_TO_HALF
                     : FATE_TRUNCATED;

    if (operation.kind == OPERATION_EXTEND)
        flows_to(search, user, SUBJECT_VALUE, PASSAGE_EXTENSION);
    else if (operation.kind == OPERATION_SIGN)
        flows_to(search, user, SUBJECT_VALUE, PASSAGE_SIGN);
    else
        copies_to(search, user);
}

static void meet_unknown_code(struct search *search, bool may_be_inlined) {
    search->current->fate |= FATE_UNKNOWN_CODE | (may_be_inlined ? FATE_TESTED : 0);
}

static bool tests_its_operand(const char *intrinsic) {
    static const char *const names[] = {"llvm.is.fpclass",  "llvm.amdgcn.class", "llvm.amdgcn.fcmp",
                                        "llvm.amdgcn.icmp", "llvm.assume",       NULL};
    return g_strv_contains(names, intrinsic);
}

static void meet_call(struct search *search, LLVMValueRef call, unsigned index) {
    const char *intrinsic = intrinsic_of(call);
    if (*intrinsic) {
        // Many fold to an operand: readfirstlane of a uniform value, for one.
        search->current->fate |= tests_its_operand(intrinsic) ? FATE_TESTED : 0;
        if (LLVMGetTypeKind(LLVMTypeOf(call)) != LLVMVoidTypeKind)
            meet_operation(search, call, (struct operation){.kind = OPERATION_SIGN});
        else if (!g_str_has_prefix(intrinsic, "llvm.amdgcn."))
            meet_unknown_code(search, true); // such as a masked store
        return;
    }
    LLVMValueRef callee = called_body(search->flow, call, false);
    bool passed = callee && index < LLVMCountParams(callee);
    if (passed)
        copies_to(search, LLVMGetParam(callee, index));
    if (passed && called_body(search->flow, call, true))
        return;
    LLVMValueRef named = LLVMIsAFunction(LLVMGetCalledValue(call));
    meet_unknown_code(search,
                      !search->flow->settings.linked || !named || !LLVMIsDeclaration(named));
}

static void meet_store(struct search *search, LLVMValueRef store) {
    const struct region *region = region_of(search->flow, LLVMGetOperand(store, 1));
    flows_to(search, region, SUBJECT_CONTENTS, PASSAGE_COPY);
    if (region->escapes && !LLVMGetVolatile(store))
        meet_unknown_code(search, true);
}

// `bounds` remembers the order tests seen: two against one bound can add up to an equality.
static unsigned revealed(LLVMValueRef comparison, unsigned index, GHashTable **bounds) {
    LLVMRealPredicate predicate = LLVMGetFCmpPredicate(comparison);
    if (predicate == LLVMRealORD || predicate == LLVMRealUNO)
        return 0;
    if (predicate == LLVMRealOEQ || predicate == LLVMRealONE || predicate == LLVMRealUEQ ||
        predicate == LLVMRealUNE)
        return FATE_TESTED;
    LLVMValueRef bound = LLVMGetOperand(comparison, 1 - index);
    doubts known = LLVMIsConstant(bound) ? constant_doubts_in_any_lane(bound) : 0;
    if (known & MAY_BE_EXTREME)
        return FATE_TESTED; // x > largest

    if (!*bounds)
        *bounds = g_hash_table_new(NULL, NULL);
    void *test = GUINT_TO_POINTER(2 * predicate + index + 1);
    void *earlier = g_hash_table_lookup(*bounds, bound);
    g_hash_table_insert(*bounds, bound, test);
    if (earlier && earlier != test)
        return FATE_TESTED;
    return known & MAY_BE_ZERO ? FATE_BOUNDED_BY_ZERO : 0;
}

static void explore_value(struct search *search, LLVMValueRef value) {
    g_autoptr(GHashTable) bounds = NULL;
    EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        struct operation operation = operation_of(user);
        if (operation.kind != OPERATION_UNKNOWN) {
            meet_operation(search, user, operation);
            continue;
        }
        switch (opcode_of(user)) {
        case LLVMFCmp:
            search->current->fate |= revealed(user, operand_index(use), &bounds);
            break;
        case LLVMICmp:
        case LLVMSwitch:
        case LLVMBr:
        case LLVMIntToPtr:
            search->current->fate |= FATE_TESTED;
            break;
        case LLVMCall:
        case LLVMInvoke:
        case LLVMCallBr:
            meet_call(search, user, operand_index(use));
            break;
        case LLVMStore:
            if (operand_index(use) == 0)
                meet_store(search, user);
            break;
        case LLVMRet:
            flows_to(search, function_of(user), SUBJECT_RESULTS, PASSAGE_COPY);
            break;
        case LLVMAtomicRMW:
        case LLVMAtomicCmpXchg:
            meet_unknown_code(search, true);
            break;
        case LLVMAlloca:
        case LLVMLoad:
            break;
        case LLVMSelect:
            search->current->fate |= operand_index(use) == 0 ? FATE_TESTED : 0;
            copies_to(search, user);
            break;
        default:
            copies_to(search, user);
        }
    }
}

static void explore_results(struct search *search, LLVMValueRef function) {
    if (!LLVMIsDeclaration(function) && !site_of(search->flow, function)->callers_listed)
        meet_unknown_code(search, true);
    EACH_USE (use, function)
        if (is_callee_use(use))
            copies_to(search, LLVMGetUser(use));
}

static void explore(struct search *search, struct entry *entry) {
    search->current = entry;
    if (entry->subject == SUBJECT_VALUE)
        explore_value(search, (LLVMValueRef)entry->key);
    else if (entry->subject == SUBJECT_RESULTS)
        explore_results(search, (LLVMValueRef)entry->key);
    else
        EACH_ITEM (LLVMValueRef, load, ((const struct region *)entry->key)->loads)
            copies_to(search, load);
}

static void spread(const GPtrArray *entries) {
    g_autoptr(GPtrArray) work = g_ptr_array_copy((GPtrArray *)entries, NULL, NULL);
    while (work->len) {
        const struct entry *entry = g_ptr_array_steal_index(work, work->len - 1);
        for (enum passage passage = 0; passage < PASSAGE_COUNT; passage++) {
            for (GSList *link = entry->sources[passage]; link; link = link->next) {
                struct entry *source = link->data;
                if (!(carried(entry->fate, passage) & ~source->fate))
                    continue;
                source->fate |= carried(entry->fate, passage);
                g_ptr_array_add(work, source);
            }
        }
    }
}

static unsigned settle(struct flow *flow, const void *key, enum subject subject) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    struct search search = {flow, found, NULL};
    const struct entry *asked = entry_for(&search, key, subject);
    EACH_ITEM (struct entry *, entry, found)
        explore(&search, entry);
    spread(found);
    EACH_ITEM (struct entry *, entry, found) {
        entry->settled = true;
        for (enum passage passage = 0; passage < PASSAGE_COUNT; passage++)
            g_slist_free(entry->sources[passage]);
    }
    return asked->fate;
}

unsigned fate_of(struct flow *flow, LLVMValueRef value) {
    return settle(flow, value, SUBJECT_VALUE);
}

unsigned fate_of_contents(struct flow *flow, const struct region *region) {
    return settle(flow, region, SUBJECT_CONTENTS);
}

// A kernel that nothing calls meets no other kernel's code. NULL stands for all the rest.
static LLVMValueRef scope_of(struct flow *flow, LLVMValueRef call) {
    const struct node *node = site_of(flow, call)->node;
    return is_entry_point(node->function) && !node->first_to && !node->address_taken
               ? node->function
               : NULL;
}

static unsigned fate_in(GHashTable *by_scope, LLVMValueRef scope) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(by_scope, scope));
}

static GHashTable *fates_by_scope(struct flow *flow, LLVMValueRef callee) {
    GHashTable *by_scope = g_hash_table_lookup(flow->fates_of_calls, callee);
    if (by_scope)
        return by_scope;
    by_scope = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(flow->fates_of_calls, callee, by_scope);
    EACH_USE (use, callee) {
        if (!is_callee_use(use))
            continue;
        LLVMValueRef scope = scope_of(flow, LLVMGetUser(use));
        unsigned fate = fate_in(by_scope, scope) | fate_of(flow, LLVMGetUser(use));
        g_hash_table_insert(by_scope, scope, GUINT_TO_POINTER(fate));
    }
    return by_scope;
}

unsigned fate_of_equal_calls(struct flow *flow, LLVMValueRef call) {
    LLVMValueRef callee = LLVMGetCalledValue(call);
    LLVMValueRef scope = scope_of(flow, call);
    if (!scope)
        return settle(flow, callee, SUBJECT_RESULTS);
    GHashTable *by_scope = fates_by_scope(flow, callee);
    return fate_in(by_scope, scope) | fate_in(by_scope, NULL);
}
