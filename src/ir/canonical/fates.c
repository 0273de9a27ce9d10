// Fates flow from users back to operands. A question explores all that lies downstream and has no
// answer yet, and settles it for good, so all questions together take linear time.
#include "ir/canonical/fates.h"

#include "ir/canonical/operations.h"
#include "ir/canonical/promises.h"

enum subject {
    SUBJECT_VALUE,
    SUBJECT_RESULTS,   // of a function
    SUBJECT_CONTENTS,  // of a region
    SUBJECT_ARGUMENTS, // of a call to a declared function; its first use is the key
    SUBJECT_LOST,      // all that the analysis loses track of; the flow is the key
};
// Arithmetic counts as a copy: it may fold to an operand, or merge with its neighbours.
enum passage { PASSAGE_COPY, PASSAGE_EXTENSION, PASSAGE_COUNT };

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
    if (operation.kind == OPERATION_SCALE)
        *fate |= FATE_SCALED;
    if (operation.kind == OPERATION_TRUNCATE || operation.kind == OPERATION_PACK)
        *fate |= LLVMGetTypeKind(element_type(LLVMTypeOf(user))) == LLVMHalfTypeKind
                     ? FATE_TRUNCATED | FATE_TRUNCATED_TO_HALF
                     : FATE_TRUNCATED;

    flows_to(search, user, SUBJECT_VALUE,
             operation.kind == OPERATION_EXTEND ? PASSAGE_EXTENSION : PASSAGE_COPY);
}

static void meet_unknown_code(struct search *search, bool may_be_inlined) {
    search->current->fate |= FATE_UNKNOWN_CODE | (may_be_inlined ? FATE_TESTED : 0);
}

// Where the analysis loses track of a value, an optimizer may still follow it back into the module.
static void lose_track(struct search *search) {
    flows_to(search, search->flow, SUBJECT_LOST, PASSAGE_COPY);
}

static void meet_unknown_memory(struct search *search) {
    meet_unknown_code(search, true);
    lose_track(search);
}

static bool tests_its_operand(const char *intrinsic) {
    static const char *const names[] = {"llvm.is.fpclass",  "llvm.amdgcn.class", "llvm.amdgcn.fcmp",
                                        "llvm.amdgcn.icmp", "llvm.assume",       nullptr};
    return g_strv_contains(names, intrinsic);
}

static void meet_call(struct search *search, LLVMValueRef call, unsigned index) {
    search->current->fate |= is_pinned_by_attributes(call, index + 1) ? FATE_TESTED : 0;
    const char *intrinsic = intrinsic_of(call);
    if (*intrinsic) {
        // Many fold to an operand: readfirstlane of a uniform value, for one.
        search->current->fate |= tests_its_operand(intrinsic) ? FATE_TESTED : 0;
        if (LLVMGetTypeKind(LLVMTypeOf(call)) != LLVMVoidTypeKind)
            meet_operation(search, call, (struct operation){.kind = OPERATION_SIGN});
        else if (!g_str_has_prefix(intrinsic, "llvm.amdgcn."))
            meet_unknown_memory(search); // such as a masked store
        return;
    }
    LLVMValueRef callee = called_body(search->flow, call, false);
    bool passed = callee && index < LLVMCountParams(callee);
    if (passed)
        copies_to(search, LLVMGetParam(callee, index));
    if (passed && called_body(search->flow, call, true))
        return;
    LLVMValueRef named = LLVMIsAFunction(LLVMGetCalledValue(call));
    bool declared = named && LLVMIsDeclaration(named);
    meet_unknown_code(search, !search->flow->settings.linked || !declared);
    if (!passed && !declared)
        lose_track(search);
    if (declared)
        flows_to(search, LLVMGetOperandUse(call, 0), SUBJECT_ARGUMENTS, PASSAGE_COPY);
}

static void meet_store(struct search *search, LLVMValueRef store) {
    const struct region *region = region_of(search->flow, LLVMGetOperand(store, 1));
    flows_to(search, region, SUBJECT_CONTENTS, PASSAGE_COPY);
    // Even a volatile store is forwarded to a plain load.
    if (region->escapes)
        meet_unknown_memory(search);
}

// Tests of order count, since an optimizer brings those on copies of a value together: x >= 1 and
// -x >= -1 make x == 1. One is enough for a converted integer, or a bound that becomes infinity.
static bool may_reveal(LLVMValueRef comparison) {
    LLVMRealPredicate predicate = LLVMGetFCmpPredicate(comparison);
    return predicate != LLVMRealORD && predicate != LLVMRealUNO;
}

static void explore_value(struct search *search, LLVMValueRef value) {
    // What is promised of one load holds for its twin, and for what was stored.
    search->current->fate |= is_pinned_by_metadata(value) ? FATE_TESTED : 0;
    EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        struct operation operation = operation_of(user);
        if (operation.kind != OPERATION_UNKNOWN) {
            meet_operation(search, user, operation);
            continue;
        }
        switch (opcode_of(user)) {
        case LLVMFCmp:
            search->current->fate |= may_reveal(user) ? FATE_TESTED : 0;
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
            meet_unknown_memory(search);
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
    const struct site *site = site_of(search->flow, function);
    if (!site->callers_listed)
        meet_unknown_code(search, true);
    if (!site->called_plainly)
        lose_track(search);
    EACH_USE (use, function)
        if (is_callee_use(use))
            copies_to(search, LLVMGetUser(use));
}

// LLVM turns OpenCL's fma, for one, into the intrinsic.
static void explore_arguments(struct search *search, LLVMValueRef call) {
    if (may_fold_to_arguments(call, LLVMGetCalledValue(call)))
        meet_operation(search, call, (struct operation){.kind = OPERATION_MULTIPLY_ADD});
}

static bool takes_pointer(LLVMValueRef call) {
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (address_space_of(LLVMGetOperand(call, i)) != SPACE_NONE)
            return true;
    return false;
}

static bool may_bring_back(struct flow *flow, LLVMValueRef instruction) {
    switch (opcode_of(instruction)) {
    case LLVMLoad:
        return !LLVMGetVolatile(instruction) &&
               region_of(flow, LLVMGetOperand(instruction, 0))->escapes;
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
    case LLVMVAArg:
        return true;
    case LLVMCall:
    case LLVMInvoke:
        return *intrinsic_of(instruction) ? takes_pointer(instruction)
                                          : !LLVMIsAFunction(LLVMGetCalledValue(instruction));
    default:
        return false;
    }
}

static void explore_lost(struct search *search) {
    EACH_NODE (node, search->flow->graph) {
        if (node->has_body && !site_of(search->flow, node->function)->called_plainly)
            for (unsigned i = 0; i < LLVMCountParams(node->function); i++)
                copies_to(search, LLVMGetParam(node->function, i));
        EACH_INSTRUCTION (instruction, node->function)
            if (may_bring_back(search->flow, instruction))
                copies_to(search, instruction);
    }
}

static void explore(struct search *search, struct entry *entry) {
    search->current = entry;
    if (entry->subject == SUBJECT_VALUE)
        explore_value(search, (LLVMValueRef)entry->key);
    else if (entry->subject == SUBJECT_RESULTS)
        explore_results(search, (LLVMValueRef)entry->key);
    else if (entry->subject == SUBJECT_ARGUMENTS)
        explore_arguments(search, LLVMGetUser((LLVMUseRef)entry->key));
    else if (entry->subject == SUBJECT_LOST)
        explore_lost(search);
    else
        EACH_ITEM (LLVMValueRef, load, ((const struct region *)entry->key)->loads)
            copies_to(search, load);
}

static void spread(const GPtrArray *entries) {
    g_autoptr(GPtrArray) work = g_ptr_array_copy((GPtrArray *)entries, nullptr, nullptr);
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
    struct search search = {flow, found, nullptr};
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

// A kernel that nothing calls meets no other kernel's code. Null stands for all the rest.
static LLVMValueRef scope_of(struct flow *flow, LLVMValueRef call) {
    const struct node *node = site_of(flow, call)->node;
    return is_entry_point(node->function) && !node->first_to && !node->address_taken
               ? node->function
               : nullptr;
}

static unsigned fate_in(GHashTable *by_scope, const void *scope) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(by_scope, scope));
}

static void note_fate(struct flow *flow, GHashTable *by_scope, LLVMValueRef call) {
    unsigned fate = fate_of(flow, call);
    void *keys[] = {scope_of(flow, call), by_scope}; // the table is the key of all scopes together
    for (unsigned i = 0; i < G_N_ELEMENTS(keys); i++)
        g_hash_table_insert(by_scope, keys[i], GUINT_TO_POINTER(fate_in(by_scope, keys[i]) | fate));
}

static GHashTable *fates_by_scope(struct flow *flow, LLVMValueRef callee) {
    bool is_read = reads_resource(intrinsic_of(callee));
    void *kind = is_read ? (void *)flow->resource_reads : callee;
    GHashTable *by_scope = g_hash_table_lookup(flow->fates_of_calls, kind);
    if (by_scope)
        return by_scope;
    by_scope = g_hash_table_new(nullptr, nullptr);
    g_hash_table_insert(flow->fates_of_calls, kind, by_scope);
    if (is_read)
        EACH_ITEM (LLVMValueRef, call, flow->resource_reads)
            note_fate(flow, by_scope, call);
    else
        EACH_USE (use, callee)
            if (is_callee_use(use))
                note_fate(flow, by_scope, LLVMGetUser(use));
    return by_scope;
}

unsigned fate_of_equal_calls(struct flow *flow, LLVMValueRef call) {
    GHashTable *by_scope = fates_by_scope(flow, LLVMGetCalledValue(call));
    LLVMValueRef scope = scope_of(flow, call);
    return scope ? fate_in(by_scope, scope) | fate_in(by_scope, nullptr)
                 : fate_in(by_scope, by_scope);
}
