#include "rules/codegen/scope.h"

#include "ir/findings.h"
#include "ir/references.h"

struct target target_in(const struct scope *scope, LLVMValueRef symbol) {
    return target_under(scope->unit->settings, g_hash_table_lookup(scope->entries, symbol),
                        scope->cpu);
}

const char *processor_in(const struct scope *scope, LLVMValueRef symbol) {
    const char *cpu = target_in(scope, symbol).cpu;
    return LLVMIsAFunction(symbol) ? target_under(scope->unit->settings, symbol, cpu).cpu : cpu;
}

static bool note_symbol(LLVMValueRef entry, LLVMValueRef global, [[maybe_unused]] LLVMValueRef user,
                        void *data) {
    struct scope *scope = data;
    if (LLVMIsAGlobalAlias(global) || LLVMIsAGlobalIFunc(global) || LLVMIsDeclaration(global))
        return true;
    if (is_ignored(scope->unit, global))
        return false;
    g_ptr_array_add(scope->symbols, global);
    g_hash_table_insert(scope->entries, global, entry);
    return true;
}

static void add_entry(struct scope *scope, LLVMValueRef entry, GHashTable *seen) {
    if (!scope->cpu)
        scope->cpu = target_of(scope->unit->settings, entry).cpu;
    if (scope->cpu)
        visit_references(scope->unit, entry, seen, note_symbol, scope);
}

// The back end makes a kernel that calls the functions of such a list.
static void add_listed(struct scope *scope, const char *name, GHashTable *seen) {
    LLVMValueRef global = LLVMGetNamedGlobal(scope->unit->module, name);
    LLVMValueRef list = global ? LLVMGetInitializer(global) : nullptr;
    for (int i = 0; list && i < LLVMGetNumOperands(list); i++) {
        LLVMValueRef function = LLVMGetAggregateElement(LLVMGetOperand(list, i), 1);
        if (LLVMIsAFunction(function))
            add_entry(scope, function, seen);
    }
}

struct scope scope_new(struct unit *unit) {
    struct scope scope = {unit, g_ptr_array_new(), g_hash_table_new(nullptr, nullptr),
                          unit->settings->cpu};
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    EACH_FUNCTION (entry, unit->module) {
        if (!is_entry_point(entry) || LLVMIsDeclaration(entry) || is_ignored(unit, entry))
            continue;
        if (!target_of(unit->settings, entry).cpu) {
            unit->failure = g_strdup_printf(
                "--codegen needs a processor, and '%s' names none; give --mcpu", label_of(entry));
            return scope;
        }
        add_entry(&scope, entry, seen);
    }
    add_listed(&scope, "llvm.global_ctors", seen);
    add_listed(&scope, "llvm.global_dtors", seen);
    return scope;
}

void scope_clear(struct scope *scope) {
    g_ptr_array_unref(scope->symbols);
    g_hash_table_unref(scope->entries);
}
