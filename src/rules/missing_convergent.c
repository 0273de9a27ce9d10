#include "ir/call_graph.h"
#include "ir/census.h"
#include "ir/edit.h"
#include "rules/rules.h"

struct search {
    struct unit *unit;
    const struct call_graph *graph;
    GHashTable *with_tokens; // functions that use convergence tokens
    bool *visited;           // by node
    GPtrArray *convergent;   // nodes that need the attribute and have it
};

static bool makes_token(const char *intrinsic) {
    return g_str_has_prefix(intrinsic, "llvm.experimental.convergence.");
}

// The verifier refuses a convergent call without a token in a function that uses tokens.
static bool has_caller_with_tokens(const struct search *search, const struct node *node) {
    EACH_CALL_TO (call, node)
        if (g_hash_table_contains(search->with_tokens, call->caller->function) &&
            !LLVMGetNumOperandBundles(call->instruction))
            return true;
    return false;
}

static bool add_attribute(const struct search *search, const struct node *node, LLVMValueRef call) {
    LLVMValueRef callee = LLVMGetCalledValue(call);
    const char *name = LLVMIsAInlineAsm(callee)     ? "<inline assembly>"
                       : LLVMIsAGlobalValue(callee) ? label_of(callee)
                                                    : "<indirect>";
    if (has_caller_with_tokens(search, node)) {
        report(search->unit, node->function, SEVERITY_ERROR,
               "makes a convergent call to '%s' but is not convergent, so the optimizer may move "
               "it under a branch that some lanes skip; add convergent, and a token to each call",
               name);
        return false;
    }
    if (!report_fix(search->unit, node->function, SEVERITY_ERROR,
                    "makes a convergent call to '%s' but is not convergent, so the optimizer may "
                    "move it under a branch that some lanes skip; add convergent",
                    name))
        return false;
    edit_add_flag(search->unit, node->function, "convergent");
    return true;
}

static void require_convergent(struct search *search, LLVMValueRef call) {
    struct node *node = node_of(search->graph, function_of(call));
    if (!node || search->visited[node->index] || is_entry_point(node->function))
        return;
    search->visited[node->index] = true;
    if (has_attribute(node->function, "convergent") || add_attribute(search, node, call))
        g_ptr_array_add(search->convergent, node);
}

// Clang marks every function and call just in case. As in LLVM's own inference, a mark counts only
// where no body in the module says more.
static bool is_convergent_by_mark(const struct call *call) {
    return !calls_known_body(call) &&
           (has_attribute(call->instruction, "convergent") ||
            (call->callee && has_attribute(call->callee->function, "convergent")));
}

static void run(struct unit *unit) {
    const struct call_graph *graph = call_graph(unit);
    g_autoptr(GHashTable) with_tokens = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GPtrArray) token_calls = intrinsic_calls(unit, makes_token);
    EACH_ITEM (LLVMValueRef, call, token_calls)
        g_hash_table_add(with_tokens, function_of(call));

    g_autofree bool *visited = g_new0(bool, graph->node_count);
    g_autoptr(GPtrArray) convergent = g_ptr_array_new();
    struct search search = {unit, graph, with_tokens, visited, convergent};
    EACH_ITEM (LLVMValueRef, function, declarations(unit))
        if (LLVMGetIntrinsicID(function) && has_attribute(function, "convergent"))
            EACH_USE (use, function)
                if (is_callee_use(use))
                    require_convergent(&search, LLVMGetUser(use));
    EACH_NODE (node, graph)
        EACH_CALL_FROM (call, node)
            if (is_convergent_by_mark(call))
                require_convergent(&search, call->instruction);
    EACH_ITEM (const struct node *, node, convergent)
        EACH_CALL_TO (call, node)
            require_convergent(&search, call->instruction);
}

const struct rule missing_convergent_rule = {
    .name = "missing-convergent",
    .summary = "mark functions that reach a cross-lane operation as convergent",
    .explanation =
        "A ballot, a barrier or a shuffle depends on which lanes run it. If a function around one "
        "is not convergent, the optimizer may move its call under a branch, and only some lanes "
        "take part. The attribute is added all the way up the call graph; kernels and shaders "
        "need none.\n\n"
        "A callee that is marked convergent, but whose body makes no convergent call, does not "
        "count. "
        "Where a caller uses convergence tokens, the fault is only reported.",
    .before = "define i64 @vote(i1 %p) {\n"
              "  %m = call i64 @llvm.amdgcn.ballot.i64(i1 %p)",
    .after = "define i64 @vote(i1 %p) convergent {\n"
             "  %m = call i64 @llvm.amdgcn.ballot.i64(i1 %p)",
    .repairs = true,
    .run = run,
};
