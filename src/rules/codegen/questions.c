#include "rules/codegen/questions.h"

#include "rules/codegen/excerpt.h"

static const char *denied_processor(const struct scope *scope, const char *messages) {
    if (!*messages || (scope->cpu && denies_processor(messages, scope->cpu)))
        return *messages ? scope->cpu : nullptr;
    EACH_ITEM (LLVMValueRef, symbol, scope->symbols)
        if (denies_processor(messages, processor_in(scope, symbol)))
            return processor_in(scope, symbol);
    return nullptr;
}

static const struct complaint *first_of_kind(const GPtrArray *complaints,
                                             enum complaint_kind kind) {
    EACH_ITEM (const struct complaint *, complaint, complaints)
        if (complaint->kind == kind)
            return complaint;
    return nullptr;
}

static char *describe_endless(const struct scope *scope, const struct complaint *crash) {
    LLVMValueRef symbol = crash ? item_at(scope->symbols, crash->symbol) : nullptr;
    g_autofree char *place = symbol ? g_strdup_printf(" in '%s'", label_of(symbol)) : g_strdup("");
    return g_strdup_printf(
        "--codegen: '%s' runs out of processor time%s; it may be in an endless loop",
        scope->unit->back_end.program, place);
}

static GPtrArray *ask(const struct scope *scope, LLVMModuleRef module) {
    struct unit *unit = scope->unit;
    const struct back_end *llc = &unit->back_end;
    if (unit->failure)
        return complaints_new();
    g_autoptr(GString) messages = g_string_new(nullptr);
    enum compilation result = llc->compile(llc, module, scope->cpu, messages);
    g_autoptr(GPtrArray) complaints = read_complaints(messages->str, result != COMPILATION_DONE);
    const char *denied = denied_processor(scope, messages->str);
    const struct complaint *unreadable = first_of_kind(complaints, COMPLAINT_UNREADABLE);
    if (result == COMPILATION_NOT_STARTED)
        unit->failure = g_strdup_printf("--codegen cannot run '%s': %s; name an llc with --llc",
                                        llc->program, messages->str);
    else if (result == COMPILATION_ENDLESS)
        unit->failure = describe_endless(scope, first_of_kind(complaints, COMPLAINT_CRASH));
    else if (denied)
        unit->failure = g_strdup_printf("--codegen: '%s' does not know the processor '%s'",
                                        llc->program, denied);
    else if (unreadable)
        unit->failure = g_strdup_printf(
            "--codegen: '%s' cannot read this build's IR: %s; use the build for its LLVM",
            llc->program, unreadable->text);
    return unit->failure ? complaints_new() : g_steal_pointer(&complaints);
}

bool is_refused(const struct scope *scope, LLVMModuleRef module, GPtrArray **complaints) {
    *complaints = ask(scope, module);
    EACH_ITEM (const struct complaint *, complaint, *complaints)
        if (is_refusal(complaint) || complaint->symbol < 0)
            return true;
    return false;
}

static GPtrArray *ask_about(const struct scope *scope, LLVMModuleRef module, int first, int end) {
    LLVMModuleRef part = LLVMCloneModule(module);
    keep_numbered(part, first, end);
    GPtrArray *complaints = ask(scope, part);
    LLVMDisposeModule(part);
    return complaints;
}

static struct complaint *first_nameless(const GPtrArray *complaints) {
    EACH_ITEM (struct complaint *, complaint, complaints)
        if (complaint->symbol < 0)
            return complaint;
    return nullptr;
}

// Finds the first definition with which llc makes a complaint that names none. There is one
// among those before `end`, unless the module itself is at fault.
static void find_name(const struct scope *scope, LLVMModuleRef module, int first, int end,
                      struct complaint *complaint) {
    for (int passing = first - 1; end - passing > 1;) {
        int middle = passing + ((end - passing) / 2);
        g_autoptr(GPtrArray) complaints = ask_about(scope, module, first, middle);
        struct complaint *nameless = first_nameless(complaints);
        if (nameless) {
            g_free(complaint->text);
            complaint->text = g_steal_pointer(&nameless->text);
        }
        *(nameless ? &end : &passing) = middle;
    }
    if (end > first)
        *complaint = (struct complaint){COMPLAINT_CRASH, end - 1, complaint->text};
    else if (!scope->unit->failure)
        scope->unit->failure = g_strdup_printf("--codegen: '%s' refuses the module: %s",
                                               scope->unit->back_end.program, complaint->text);
}

GPtrArray *all_complaints(const struct scope *scope, LLVMModuleRef module, int first, int end) {
    GPtrArray *all = complaints_new();
    for (bool again = true; again;) {
        g_autoptr(GPtrArray) complaints = ask_about(scope, module, first, end);
        const struct complaint *crash = first_of_kind(complaints, COMPLAINT_CRASH);
        if ((!crash || crash->symbol < 0) && first_nameless(complaints))
            find_name(scope, module, first, end, first_nameless(complaints));
        again = false;
        EACH_ITEM (struct complaint *, complaint, complaints) {
            if (complaint->symbol < 0)
                continue;
            again |= complaint->kind == COMPLAINT_CRASH && drop_numbered(module, complaint->symbol);
            g_ptr_array_add(all, g_memdup2(complaint, sizeof *complaint));
            complaint->text = nullptr;
        }
    }
    return all;
}
