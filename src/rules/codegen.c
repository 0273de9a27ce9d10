#include "ir/references.h"
#include "rules/codegen/complaints.h"
#include "rules/codegen/probes.h"
#include "rules/rules.h"

#include <llvm-c/Target.h>

enum { MOST_VARIABLES_SHOWN = 8 };

struct search {
    struct unit *unit;
    struct scope scope;
    GHashTable *kept;    // the definitions that llc is still asked about
    GHashTable *muted;   // the instructions whose fault is known
    GHashTable *excused; // the functions that hold one
    GHashTable *settled; // the symbols that have their finding
};

static bool note_symbol(LLVMValueRef entry, LLVMValueRef global, G_GNUC_UNUSED LLVMValueRef user,
                        void *data) {
    struct search *search = data;
    if (LLVMIsAGlobalAlias(global) || LLVMIsAGlobalIFunc(global) || LLVMIsDeclaration(global))
        return true;
    if (is_ignored(search->unit, global))
        return false;
    g_ptr_array_add(search->scope.symbols, global);
    g_hash_table_insert(search->scope.entries, global, entry);
    if (LLVMIsAFunction(global) || !is_faulty(search->unit, global))
        g_hash_table_add(search->kept, global);
    return true;
}

static void mute_site(struct search *search, LLVMValueRef instruction) {
    g_hash_table_add(search->muted, instruction);
    g_hash_table_add(search->excused, function_of(instruction));
}

// What another rule has reported draws no second finding.
static void mute_known_faults(struct search *search) {
    const struct unit *unit = search->unit;
    EACH_FUNCTION (function, unit->module) {
        if (!g_hash_table_contains(search->kept, function))
            continue;
        if (is_faulty(unit, function))
            g_hash_table_add(search->excused, function);
        EACH_INSTRUCTION (instruction, function)
            if (is_separable(instruction) &&
                (is_faulty(unit, instruction) ||
                 (is_call(instruction) && is_faulty(unit, LLVMGetCalledValue(instruction)) &&
                  LLVMGetInstructionCallConv(instruction) != LLVMCCallConv)))
                mute_site(search, instruction);
    }
}

static void find_scope(struct search *search) {
    struct unit *unit = search->unit;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    EACH_FUNCTION (entry, unit->module) {
        if (!is_entry_point(entry) || LLVMIsDeclaration(entry) || is_ignored(unit, entry))
            continue;
        const char *cpu = target_of(unit->settings, entry).cpu;
        if (!cpu) {
            unit->failure = g_strdup_printf(
                "--codegen needs a processor, and '%s' names none; give --mcpu", label_of(entry));
            return;
        }
        search->scope.cpu = search->scope.cpu ? search->scope.cpu : cpu;
        visit_references(unit, entry, seen, note_symbol, search);
    }
    mute_known_faults(search);
}

static const char *denied_processor(const struct scope *scope, const char *messages) {
    if (!*messages || (scope->cpu && denies_processor(messages, scope->cpu)))
        return *messages ? scope->cpu : NULL;
    EACH_ITEM (LLVMValueRef, symbol, scope->symbols)
        if (g_hash_table_lookup(scope->entries, symbol) == symbol &&
            denies_processor(messages, target_in(scope, symbol).cpu))
            return target_in(scope, symbol).cpu;
    return NULL;
}

// No complaints once the rule has failed.
static GPtrArray *ask_llc(struct search *search, LLVMModuleRef module) {
    struct unit *unit = search->unit;
    const struct back_end *llc = &unit->back_end;
    g_autoptr(GString) messages = g_string_new(NULL);
    if (unit->failure)
        return g_ptr_array_new();
    enum compilation result = llc->compile(llc, module, search->scope.cpu, messages);
    const char *denied = denied_processor(&search->scope, messages->str);
    if (result == COMPILATION_NOT_STARTED)
        unit->failure = g_strdup_printf("--codegen cannot run '%s': %s; name an llc with --llc",
                                        llc->program, messages->str);
    else if (denied)
        unit->failure = g_strdup_printf("--codegen: '%s' does not know the processor '%s'",
                                        llc->program, denied);
    return unit->failure ? g_ptr_array_new()
                         : read_complaints(messages->str, result == COMPILATION_FAILED);
}

static bool is_refusal(const struct complaint *complaint) {
    return complaint->kind == COMPLAINT_CRASH || complaint->kind == COMPLAINT_ERROR;
}

static bool has_refusal(const GPtrArray *complaints) {
    EACH_ITEM (const struct complaint *, complaint, complaints)
        if (is_refusal(complaint))
            return true;
    return false;
}

// Returns whether llc should be asked again about the rest.
static bool try_probes(struct search *search, LLVMModuleRef module, const GPtrArray *probes) {
    g_autoptr(GPtrArray) complaints = ask_llc(search, module);
    bool found = false;
    EACH_ITEM (struct complaint *, complaint, complaints) {
        struct probe *probe = item_at(probes, complaint->symbol - search->scope.symbols->len);
        if (!probe || !probe->function || !is_refusal(complaint))
            continue;
        probe->refusal = g_steal_pointer(&complaint->text);
        g_clear_pointer(&probe->function, LLVMDeleteFunction);
        found = true;
    }
    return found;
}

// An operation that fails alone may be dead or folded where it stands.
static bool fails_in_place(struct search *search, const struct probe *probe) {
    g_autoptr(GHashTable) holders = g_hash_table_new(NULL, NULL);
    EACH_ITEM (LLVMValueRef, site, probe->sites) {
        g_hash_table_add(holders, function_of(site));
        g_hash_table_remove(search->muted, site);
    }
    struct excerpt excerpt = excerpt_new(&search->scope, holders, search->muted);
    EACH_ITEM (LLVMValueRef, site, probe->sites) {
        LLVMSetLinkage(g_hash_table_lookup(excerpt.copies, function_of(site)), LLVMExternalLinkage);
        g_hash_table_add(search->muted, site);
    }
    g_autoptr(GPtrArray) complaints = ask_llc(search, excerpt.module);
    excerpt_clear(&excerpt);
    return has_refusal(complaints);
}

static const char *cpu_of(const struct search *search, LLVMValueRef symbol) {
    const char *cpu = target_in(&search->scope, symbol).cpu;
    return LLVMIsAFunction(symbol) ? target_under(search->unit->settings, symbol, cpu).cpu : cpu;
}

static void report_operation(struct search *search, const struct probe *probe) {
    g_autofree char *operation = describe_operation(probe->sites->pdata[0]);
    EACH_ITEM (LLVMValueRef, site, probe->sites) {
        mute_site(search, site);
        report(search->unit, site, SEVERITY_ERROR,
               "%s does not compile for %s (llc: %s); replace it, or guard it by a test of the "
               "processor",
               operation, cpu_of(search, function_of(site)), probe->refusal);
    }
}

static void find_operations(struct search *search) {
    g_autoptr(GPtrArray) probes = find_probes(&search->scope, search->kept, search->muted);
    struct excerpt excerpt = build_probes(&search->scope, search->kept, probes);
    while (try_probes(search, excerpt.module, probes))
        ;
    excerpt_clear(&excerpt);
    EACH_ITEM (const struct probe *, probe, probes)
        for (unsigned i = 0; probe->refusal && i < probe->sites->len; i++)
            g_hash_table_add(search->muted, probe->sites->pdata[i]);
    EACH_ITEM (const struct probe *, probe, probes)
        if (probe->refusal && fails_in_place(search, probe))
            report_operation(search, probe);
}

static bool note_lds(G_GNUC_UNUSED LLVMValueRef entry, LLVMValueRef global,
                     G_GNUC_UNUSED LLVMValueRef user, void *variables) {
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
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    visit_references(unit, kernel, seen, note_lds, variables);
    g_ptr_array_sort(variables, largest_first);
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(variables->len, MOST_VARIABLES_SHOWN); i++)
        g_string_append_printf(text, "%s'%s' (%llu bytes)", i ? ", " : "",
                               label_of(variables->pdata[i]), size_of(variables->pdata[i]));
    return g_string_free(
        g_string_append(text, variables->len > MOST_VARIABLES_SHOWN ? ", ..." : ""), false);
}

static void report_symbol(struct search *search, LLVMValueRef symbol,
                          const struct complaint *complaint) {
    struct unit *unit = search->unit;
    const char *cpu = cpu_of(search, symbol);
    if (is_refusal(complaint) && g_hash_table_contains(search->excused, symbol))
        return;
    if (complaint->kind == COMPLAINT_LDS) {
        g_autofree char *variables = describe_lds(unit, symbol);
        report(unit, symbol, SEVERITY_ERROR,
               "needs more LDS than %s has (llc: %s); shrink its variables: %s", cpu,
               complaint->text, variables);
    } else if (complaint->kind != COMPLAINT_REMOVAL) {
        report(unit, symbol, SEVERITY_ERROR, "'%s' does not compile for %s (llc: %s)",
               label_of(symbol), cpu, complaint->text);
    } else if (!is_faulty(unit, symbol)) {
        report(unit, symbol, SEVERITY_ERROR,
               "the back end silently deletes '%s' for %s, although '%s' needs it (llc: %s); take "
               "that out of its \"" FEATURES_KEY "\"",
               label_of(symbol), cpu, label_of(g_hash_table_lookup(search->scope.entries, symbol)),
               complaint->text);
    }
}

// Returns whether a symbol kept llc from the others, and is now left out.
static bool report_symbols(struct search *search, const GPtrArray *complaints) {
    bool again = false;
    EACH_ITEM (const struct complaint *, complaint, complaints) {
        LLVMValueRef symbol = item_at(search->scope.symbols, complaint->symbol);
        if (symbol && g_hash_table_add(search->settled, symbol))
            report_symbol(search, symbol, complaint);
        if (symbol && complaint->kind == COMPLAINT_CRASH)
            again = g_hash_table_remove(search->kept, symbol);
        else if (!symbol && !search->unit->failure)
            search->unit->failure =
                g_strdup_printf("--codegen: '%s' refuses the module: %s",
                                search->unit->back_end.program, complaint->text);
    }
    return again;
}

static GPtrArray *ask_about_scope(struct search *search) {
    struct excerpt excerpt = excerpt_new(&search->scope, search->kept, search->muted);
    GPtrArray *complaints = ask_llc(search, excerpt.module);
    excerpt_clear(&excerpt);
    return complaints;
}

static void run(struct unit *unit) {
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) muted = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) excused = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL);
    struct search search = {
        unit, {unit, symbols, entries, unit->settings->cpu}, kept, muted, excused, settled};
    find_scope(&search);
    for (bool probed = false, again = true; again && !unit->failure;) {
        g_autoptr(GPtrArray) complaints = ask_about_scope(&search);
        if (probed || !has_refusal(complaints)) {
            again = report_symbols(&search, complaints);
        } else {
            find_operations(&search);
            probed = true;
        }
    }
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
