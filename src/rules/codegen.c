#include "ir/references.h"
#include "rules/codegen/probes.h"
#include "rules/codegen/questions.h"
#include "rules/rules.h"

#include <llvm-c/Target.h>

static constexpr int MOST_VARIABLES_SHOWN = 8;

struct search {
    struct unit *unit;
    struct scope scope;
    GHashTable *kept;     // the definitions that llc is asked about
    GHashTable *muted;    // the instructions that are at fault, or under suspicion
    GHashTable *excused;  // the functions in which another rule has found a fault
    GHashTable *refusals; // from a symbol to why llc refuses it even without those instructions
};

// What another rule has reported draws no second finding.
static void leave_out_known_faults(struct search *search) {
    const struct unit *unit = search->unit;
    EACH_ITEM (LLVMValueRef, symbol, search->scope.symbols) {
        if (LLVMIsAFunction(symbol) || !is_faulty(unit, symbol))
            g_hash_table_add(search->kept, symbol);
        if (!LLVMIsAFunction(symbol))
            continue;
        if (is_faulty(unit, symbol))
            g_hash_table_add(search->excused, symbol);
        EACH_INSTRUCTION (instruction, symbol)
            if (is_separable(instruction) &&
                (is_faulty(unit, instruction) ||
                 (is_call(instruction) && is_faulty(unit, LLVMGetCalledValue(instruction)) &&
                  LLVMGetInstructionCallConv(instruction) != LLVMCCallConv))) {
                g_hash_table_add(search->muted, instruction);
                g_hash_table_add(search->excused, symbol);
            }
    }
}

// Whether llc puts its body in place of every use.
static bool is_always_inlined(LLVMValueRef function) {
    if (!has_attribute(function, "alwaysinline") || !LLVMGetFirstUse(function))
        return false;
    EACH_USE (use, function)
        if (!is_callee_use(use) || has_attribute(LLVMGetUser(use), "noinline"))
            return false;
    return true;
}

// An operation that fails alone may be folded where it stands, or where that is inlined.
static bool fails_in_place(struct search *search, const GPtrArray *sites) {
    g_autoptr(GHashTable) holders = g_hash_table_new(nullptr, nullptr);
    bool needs_callers = false;
    EACH_ITEM (LLVMValueRef, site, sites) {
        if (g_hash_table_add(holders, function_of(site)))
            needs_callers |= is_always_inlined(function_of(site));
        g_hash_table_remove(search->muted, site);
    }
    struct excerpt excerpt =
        excerpt_new(&search->scope, needs_callers ? search->kept : holders, search->muted);
    EACH_ITEM (LLVMValueRef, site, sites) {
        if (!needs_callers)
            LLVMSetLinkage(g_hash_table_lookup(excerpt.copies, function_of(site)),
                           LLVMExternalLinkage);
        g_hash_table_add(search->muted, site);
    }
    g_autoptr(GPtrArray) complaints = nullptr;
    bool refused = is_refused(&search->scope, excerpt.module, &complaints);
    excerpt_clear(&excerpt);
    return refused;
}

static void report_operation(struct search *search, const struct probe *probe) {
    // What llc says of a function with or without the operation is not the operation's fault.
    g_autoptr(GPtrArray) sites = g_ptr_array_new();
    EACH_ITEM (LLVMValueRef, site, probe->sites)
        if (g_strcmp0(g_hash_table_lookup(search->refusals, function_of(site)), probe->refusal) !=
            0)
            g_ptr_array_add(sites, site);
    if (!sites->len || !fails_in_place(search, sites))
        return;
    g_autofree char *operation = describe_operation(sites->pdata[0]);
    g_autofree char *refusal = with_own_names(&search->scope, probe->refusal);
    EACH_ITEM (LLVMValueRef, site, sites)
        report(search->unit, site, SEVERITY_ERROR,
               "%s does not compile for %s (llc: %s); replace it, or guard it by a test of the "
               "processor",
               operation, processor_in(&search->scope, function_of(site)), refusal);
}

static bool note_lds([[maybe_unused]] LLVMValueRef entry, LLVMValueRef global,
                     [[maybe_unused]] LLVMValueRef user, void *variables) {
    if (LLVMIsAGlobalVariable(global) && address_space_of(global) == SPACE_LDS)
        g_ptr_array_add(variables, global);
    return true;
}

static unsigned long long size_of(LLVMValueRef variable) {
    LLVMTypeRef type = LLVMGlobalGetValueType(variable);
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(variable));
    return LLVMTypeIsSized(type) ? LLVMABISizeOfType(layout, type) : 0;
}

static int largest_first(const void *a, const void *b) {
    unsigned long long first = size_of(*(const LLVMValueRef *)a);
    unsigned long long second = size_of(*(const LLVMValueRef *)b);
    return (first < second) - (first > second);
}

static char *describe_lds(const struct unit *unit, LLVMValueRef kernel) {
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    visit_references(unit, kernel, seen, note_lds, variables);
    g_ptr_array_sort(variables, largest_first);
    GString *text = g_string_new(nullptr);
    for (unsigned i = 0; i < MIN(variables->len, MOST_VARIABLES_SHOWN); i++)
        g_string_append_printf(text, "%s'%s' (%llu bytes)", i ? ", " : "",
                               label_of(variables->pdata[i]), size_of(variables->pdata[i]));
    return g_string_free(
        g_string_append(text, variables->len > MOST_VARIABLES_SHOWN ? ", ..." : ""), false);
}

static void report_removal(const struct scope *scope, LLVMValueRef function, const char *cause) {
    LLVMValueRef entry = g_hash_table_lookup(scope->entries, function);
    if (is_faulty(scope->unit, function) || is_always_inlined(function))
        return;
    g_autofree char *need = entry == function
                                ? g_strdup("")
                                : g_strdup_printf(", although '%s' needs it", label_of(entry));
    report(scope->unit, function, SEVERITY_ERROR,
           "the back end silently deletes '%s' for %s%s (llc: %s); take that out of its "
           "\"" FEATURES_KEY "\"",
           label_of(function), processor_in(scope, function), need, cause);
}

static void report_symbol(struct search *search, LLVMValueRef symbol,
                          const struct complaint *complaint) {
    const char *cpu = processor_in(&search->scope, symbol);
    g_autofree char *text = with_own_names(&search->scope, complaint->text);
    if (complaint->kind == COMPLAINT_REMOVAL) {
        report_removal(&search->scope, symbol, text);
    } else if (complaint->kind == COMPLAINT_LDS) {
        g_autofree char *variables = describe_lds(search->unit, symbol);
        report(search->unit, symbol, SEVERITY_ERROR,
               "needs more LDS than %s has (llc: %s); shrink its variables: %s", cpu, text,
               variables);
    } else if (!g_hash_table_contains(search->refusals, symbol)) {
        g_hash_table_insert(search->refusals, symbol, g_strdup(complaint->text));
        if (!g_hash_table_contains(search->excused, symbol))
            report(search->unit, symbol, SEVERITY_ERROR, "'%s' does not compile for %s (llc: %s)",
                   label_of(symbol), cpu, text);
    }
}

// Each run of llc repeats what did not stop it.
static void report_symbols(struct search *search, const GPtrArray *complaints) {
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    EACH_ITEM (const struct complaint *, complaint, complaints) {
        LLVMValueRef symbol = item_at(search->scope.symbols, complaint->symbol);
        if (symbol &&
            g_hash_table_add(said, g_strdup_printf("%d %d", complaint->symbol, complaint->kind)))
            report_symbol(search, symbol, complaint);
    }
}

// Operations that fail alone are suspects. What fails without them is a whole symbol's fault.
static void find_faults(struct search *search) {
    const struct scope *scope = &search->scope;
    g_autoptr(GPtrArray) probes = find_probes(scope, search->kept, search->muted);
    try_probes(scope, search->kept, probes);
    EACH_ITEM (const struct probe *, probe, probes)
        for (unsigned i = 0; probe->refusal && i < probe->sites->len; i++)
            g_hash_table_add(search->muted, probe->sites->pdata[i]);

    struct excerpt rest = excerpt_new(scope, search->kept, search->muted);
    g_autoptr(GPtrArray) complaints =
        all_complaints(scope, rest.module, 0, (int)scope->symbols->len);
    excerpt_clear(&rest);
    report_symbols(search, complaints);
    EACH_ITEM (const struct probe *, probe, probes)
        if (probe->refusal)
            report_operation(search, probe);
}

static void search_scope(struct search *search) {
    leave_out_known_faults(search);
    struct excerpt excerpt = excerpt_new(&search->scope, search->kept, search->muted);
    g_autoptr(GPtrArray) complaints = nullptr;
    bool refused = is_refused(&search->scope, excerpt.module, &complaints);
    excerpt_clear(&excerpt);
    if (refused)
        find_faults(search);
    else
        report_symbols(search, complaints);
}

static void run(struct unit *unit) {
    g_autoptr(GHashTable) kept = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) muted = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) excused = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) refusals = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    struct search search = {unit, scope_new(unit), kept, muted, excused, refusals};
    if (!unit->failure)
        search_scope(&search);
    scope_clear(&search.scope);
}

const struct rule codegen_rule = {
    .name = "codegen",
    .summary = "ask llc whether the kernels compile for the processor",
    .explanation =
        "llc stops at the first operation that it cannot select, with a stack dump and no line. "
        "This rule runs llc on what the kernels and shaders reach, and reports every such "
        "operation where it stands. It also reports LDS over the processor's limit, and functions "
        "that the back end silently deletes for a feature that the processor lacks.\n\n"
        "It runs only when named, since it takes as long as compiling. It needs a processor, from "
        "--mcpu or from each kernel. --llc names the llc to ask, which must be able to read this "
        "build's bitcode. Code behind a constant test of the processor is left out.",
    .before = "%y = call double @llvm.sin.f64(double %x)",
    .after = "%y = call double @__ocml_sin_f64(double %x)  ; and link ocml.bc",
    .opt_in = true,
    .run = run,
};
