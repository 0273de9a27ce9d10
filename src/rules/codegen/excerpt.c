#include "rules/codegen/excerpt.h"

#include "ir/guards.h"
#include "ir/shim.h"
#include "ir/values.h"
#include "rules/codegen/complaints.h"
#include "rules/codegen/needed.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>
#include <stdlib.h>

void name_for_llc(LLVMValueRef symbol, unsigned number) {
    g_autofree char *name = g_strdup_printf(SYMBOL_PREFIX "%u", number);
    LLVMSetValueName2(symbol, name, strlen(name));
}

static LLVMValueRef somewhere(LLVMTypeRef type) {
    return LLVMConstNull(LLVMPointerTypeInContext(LLVMGetTypeContext(type), SPACE_GLOBAL));
}

static LLVMValueRef build_anchor(LLVMBuilderRef builder) {
    static const char name[] = "llvm.experimental.convergence.anchor";
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
    LLVMValueRef anchor =
        LLVMGetIntrinsicDeclaration(module, LLVMLookupIntrinsicID(name, strlen(name)), nullptr, 0);
    return LLVMBuildCall2(builder, LLVMGlobalGetValueType(anchor), anchor, nullptr, 0, "");
}

LLVMValueRef build_unknown(LLVMBuilderRef builder, LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) == LLVMTokenTypeKind)
        return build_anchor(builder);
    LLVMValueRef load = LLVMBuildLoad2(builder, type, somewhere(type), "");
    LLVMSetVolatile(load, true);
    return load;
}

void build_sink(LLVMBuilderRef builder, LLVMValueRef value) {
    if (LLVMTypeIsSized(LLVMTypeOf(value)))
        LLVMSetVolatile(LLVMBuildStore(builder, value, somewhere(LLVMTypeOf(value))), true);
}

bool is_fixed_operand(LLVMValueRef operand) {
    return !LLVMIsAInstruction(operand) && !LLVMIsAArgument(operand);
}

LLVMValueRef variable_under(LLVMValueRef operand) {
    while (LLVMIsAConstantExpr(operand))
        operand = LLVMGetOperand(operand, 0);
    return LLVMIsAGlobalVariable(operand);
}

static bool is_token(LLVMValueRef value) {
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMTokenTypeKind;
}

bool is_separable(LLVMValueRef instruction) {
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        if (!is_fixed_operand(LLVMGetOperand(instruction, i)) &&
            !is_token(LLVMGetOperand(instruction, i)) &&
            !LLVMTypeIsSized(LLVMTypeOf(LLVMGetOperand(instruction, i))))
            return false;
    LLVMTypeRef type = LLVMTypeOf(instruction);
    return !LLVMIsATerminatorInst(instruction) && opcode_of(instruction) != LLVMPHI &&
           (LLVMTypeIsSized(type) || LLVMGetTypeKind(type) == LLVMVoidTypeKind);
}

void drop_definition(LLVMValueRef copy) {
    if (LLVMIsDeclaration(copy))
        return;
    if (LLVMIsAFunction(copy)) {
        shim_delete_body(copy);
        LLVMSetComdat(copy, nullptr);
    } else if (!g_str_has_prefix(name_of(copy), "llvm.") &&
               LLVMGetLinkage(copy) != LLVMCommonLinkage) {
        // Poison, unlike a declaration, keeps the size of an LDS variable.
        LLVMSetInitializer(copy, LLVMGetPoison(LLVMGlobalGetValueType(copy)));
    }
}

static int number_of(LLVMValueRef copy) {
    const char *name = name_of(copy);
    return g_str_has_prefix(name, SYMBOL_PREFIX)
               ? (int)strtol(name + strlen(SYMBOL_PREFIX), nullptr, 10)
               : -1;
}

bool drop_numbered(LLVMModuleRef module, int number) {
    g_autofree char *name = g_strdup_printf(SYMBOL_PREFIX "%d", number);
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    LLVMValueRef copy = function ? function : LLVMGetNamedGlobal(module, name);
    if (!copy || LLVMIsDeclaration(copy))
        return false;
    LLVMValueRef initializer = function ? nullptr : LLVMGetInitializer(copy);
    drop_definition(copy);
    return function || LLVMGetInitializer(copy) != initializer;
}

void keep_numbered(LLVMModuleRef module, int first, int end) {
    EACH_FUNCTION (function, module)
        if (number_of(function) < first || number_of(function) >= end)
            drop_definition(function);
    EACH_GLOBAL (variable, module)
        if (number_of(variable) < first || number_of(variable) >= end)
            drop_definition(variable);
}

char *with_own_names(const struct scope *scope, const char *text) {
    GString *named = g_string_new(nullptr);
    for (const char *at; (at = strstr(text, SYMBOL_PREFIX));) {
        char *end;
        LLVMValueRef symbol =
            item_at(scope->symbols, strtoul(at + strlen(SYMBOL_PREFIX), &end, 10));
        g_string_append(g_string_append_len(named, text, at - text),
                        symbol ? label_of(symbol) : "...");
        text = end;
    }
    return g_string_free(g_string_append(named, text), false);
}

static void replace(LLVMValueRef instruction, LLVMValueRef replacement) {
    if (replacement)
        LLVMReplaceAllUsesWith(instruction, replacement);
    LLVMInstructionEraseFromParent(instruction);
}

static void mute(LLVMBuilderRef builder, LLVMValueRef instruction) {
    LLVMPositionBuilderBefore(builder, instruction);
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        LLVMValueRef variable = variable_under(operand);
        if (!is_fixed_operand(operand))
            build_sink(builder, operand);
        else if (variable && address_space_of(variable) == SPACE_LDS)
            build_sink(builder, variable); // it still counts against the limit
    }
    LLVMTypeRef type = LLVMTypeOf(instruction);
    replace(instruction, LLVMTypeIsSized(type) ? build_unknown(builder, type) : nullptr);
}

// A lifetime marker takes nothing but an alloca.
static bool marks_muted(LLVMValueRef instruction, GHashTable *muted) {
    return marks_lifetime(instruction) &&
           g_hash_table_contains(
               muted, LLVMGetOperand(instruction, LLVMGetNumArgOperands(instruction) - 1));
}

// The constants that guards test may not be linked in yet, so llc cannot be left to fold them.
static void trim_body(const struct scope *scope, const struct excerpt *excerpt,
                      LLVMValueRef function, GHashTable *muted) {
    struct target target = target_in(scope, function);
    g_autoptr(GHashTable) needed = needed_instructions(function, target);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(scope->unit->context);
    EACH_INSTRUCTION (instruction, function) {
        LLVMValueRef copy = g_hash_table_lookup(excerpt->copies, instruction);
        LLVMTypeRef type = LLVMTypeOf(copy);
        uint64_t number;
        if (opcode_of(copy) == LLVMLoad && folds_on_target(instruction, target, &number))
            replace(copy, LLVMConstInt(type, number, false));
        else if ((!g_hash_table_contains(needed, instruction) || marks_muted(instruction, muted)) &&
                 !LLVMIsATerminatorInst(copy) && !is_token(copy))
            replace(copy, LLVMTypeIsSized(type) ? LLVMGetPoison(type) : nullptr);
        else if (g_hash_table_contains(muted, instruction))
            mute(builder, copy);
    }
    LLVMDisposeBuilder(builder);
}

static void keep_function(const struct scope *scope, const struct excerpt *excerpt,
                          LLVMValueRef function, GHashTable *muted) {
    LLVMValueRef copy = g_hash_table_lookup(excerpt->copies, function);
    LLVMValueRef twin = first_instruction(copy);
    EACH_INSTRUCTION (instruction, function) {
        g_hash_table_insert(excerpt->copies, instruction, twin);
        twin = next_instruction(twin);
    }
    trim_body(scope, excerpt, function, muted);
    const char *cpu = target_in(scope, function).cpu;
    if (!target_of(scope->unit->settings, function).cpu)
        LLVMAddTargetDependentFunctionAttr(copy, CPU_KEY, cpu);
}

static void copy_functions(const struct scope *scope, const struct excerpt *excerpt,
                           GHashTable *kept, GHashTable *muted) {
    LLVMValueRef copy = LLVMGetFirstFunction(excerpt->module);
    EACH_FUNCTION (function, scope->unit->module) {
        g_hash_table_insert(excerpt->copies, function, copy);
        if (g_hash_table_contains(kept, function))
            keep_function(scope, excerpt, function, muted);
        else
            drop_definition(copy);
        copy = LLVMGetNextFunction(copy);
    }
}

static void copy_variables(const struct scope *scope, const struct excerpt *excerpt,
                           GHashTable *kept) {
    LLVMValueRef copy = LLVMGetFirstGlobal(excerpt->module);
    EACH_GLOBAL (global, scope->unit->module) {
        g_hash_table_insert(excerpt->copies, global, copy);
        if (!g_hash_table_contains(kept, global))
            drop_definition(copy);
        copy = LLVMGetNextGlobal(copy);
    }
}

// Graphics shaders do not compile for HSA.
static const char *likely_triple(const struct scope *scope) {
    EACH_ITEM (LLVMValueRef, symbol, scope->symbols)
        if (LLVMIsAFunction(symbol) && is_shader(symbol))
            return "amdgcn-mesa-mesa3d";
    return "amdgcn-amd-amdhsa";
}

// An alias or a resolver may not be a declaration, and these lists take nothing but names.
static void drop_other_names(LLVMModuleRef module) {
    static const char *const lists[] = {"llvm.used", "llvm.compiler.used"};
    for (unsigned i = 0; i < G_N_ELEMENTS(lists); i++)
        if (LLVMGetNamedGlobal(module, lists[i]))
            shim_erase_global(LLVMGetNamedGlobal(module, lists[i]));
    for (LLVMValueRef alias; (alias = LLVMGetFirstGlobalAlias(module));) {
        LLVMReplaceAllUsesWith(alias, LLVMAliasGetAliasee(alias));
        shim_erase_global(alias);
    }
    for (LLVMValueRef ifunc; (ifunc = LLVMGetFirstGlobalIFunc(module));) {
        LLVMReplaceAllUsesWith(
            ifunc, LLVMConstPointerCast(LLVMGetGlobalIFuncResolver(ifunc), LLVMTypeOf(ifunc)));
        shim_erase_global(ifunc);
    }
}

struct excerpt excerpt_new(const struct scope *scope, GHashTable *kept, GHashTable *muted) {
    struct excerpt excerpt = {LLVMCloneModule(scope->unit->module),
                              g_hash_table_new(nullptr, nullptr)};
    copy_functions(scope, &excerpt, kept, muted);
    copy_variables(scope, &excerpt, kept);
    drop_other_names(excerpt.module);
    for (unsigned i = 0; i < scope->symbols->len; i++)
        name_for_llc(g_hash_table_lookup(excerpt.copies, scope->symbols->pdata[i]), i);
    LLVMStripModuleDebugInfo(excerpt.module);
    if (!*LLVMGetTarget(excerpt.module))
        LLVMSetTarget(excerpt.module, likely_triple(scope));
    return excerpt;
}

void excerpt_clear(struct excerpt *excerpt) {
    LLVMDisposeModule(excerpt->module);
    g_hash_table_unref(excerpt->copies);
}
