#include "rules/codegen/excerpt.h"

#include "ir/guards.h"
#include "ir/shim.h"
#include "ir/values.h"
#include "rules/codegen/complaints.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>

struct target target_in(const struct scope *scope, LLVMValueRef symbol) {
    return target_of(scope->unit->settings, g_hash_table_lookup(scope->entries, symbol));
}

// A fault in inline assembly names no function, only the !srcloc of its call.
static void mark_assembly(LLVMValueRef function, unsigned number) {
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    unsigned kind = LLVMGetMDKindIDInContext(context, "srcloc", strlen("srcloc"));
    LLVMValueRef line = LLVMConstInt(LLVMInt64TypeInContext(context), number + 1, false);
    EACH_INSTRUCTION (instruction, function)
        if (is_call(instruction) && LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)))
            LLVMSetMetadata(instruction, kind, LLVMMDNodeInContext(context, &line, 1));
}

void name_for_llc(LLVMValueRef symbol, unsigned number) {
    g_autofree char *name = g_strdup_printf(SYMBOL_PREFIX "%u", number);
    LLVMSetValueName2(symbol, name, strlen(name));
    if (LLVMIsAFunction(symbol))
        mark_assembly(symbol, number);
}

static LLVMValueRef somewhere(LLVMTypeRef type) {
    return LLVMConstNull(LLVMPointerTypeInContext(LLVMGetTypeContext(type), SPACE_GLOBAL));
}

LLVMValueRef build_unknown(LLVMBuilderRef builder, LLVMTypeRef type) {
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

static bool is_token(LLVMValueRef value) {
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMTokenTypeKind;
}

bool is_separable(LLVMValueRef instruction) {
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        if (!is_fixed_operand(LLVMGetOperand(instruction, i)) &&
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
        LLVMSetComdat(copy, NULL);
    } else if (!g_str_has_prefix(name_of(copy), "llvm.") &&
               LLVMGetLinkage(copy) != LLVMCommonLinkage) {
        // Poison, unlike a declaration, keeps the size of an LDS variable.
        LLVMSetInitializer(copy, LLVMGetPoison(LLVMGlobalGetValueType(copy)));
    }
}

static void replace(LLVMValueRef instruction, LLVMValueRef replacement) {
    if (replacement)
        LLVMReplaceAllUsesWith(instruction, replacement);
    LLVMInstructionEraseFromParent(instruction);
}

static void mute(LLVMBuilderRef builder, LLVMValueRef instruction) {
    LLVMPositionBuilderBefore(builder, instruction);
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        if (!is_fixed_operand(LLVMGetOperand(instruction, i)))
            build_sink(builder, LLVMGetOperand(instruction, i));
    LLVMTypeRef type = LLVMTypeOf(instruction);
    replace(instruction, LLVMTypeIsSized(type) ? build_unknown(builder, type) : NULL);
}

// The constants that guards test may not be linked in yet, so llc cannot be left to fold them.
static void trim_body(const struct scope *scope, const struct excerpt *excerpt,
                      LLVMValueRef function, GHashTable *muted) {
    struct target target = target_in(scope, function);
    g_autoptr(GHashTable) live = live_blocks(function, target);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(scope->unit->context);
    EACH_INSTRUCTION (instruction, function) {
        LLVMValueRef copy = g_hash_table_lookup(excerpt->copies, instruction);
        LLVMTypeRef type = LLVMTypeOf(copy);
        uint64_t number;
        if (opcode_of(copy) == LLVMLoad && folds_on_target(instruction, target, &number))
            replace(copy, LLVMConstInt(type, number, false));
        else if (!is_live(live, instruction) && !LLVMIsATerminatorInst(copy) && !is_token(copy))
            replace(copy, LLVMTypeIsSized(type) ? LLVMGetPoison(type) : NULL);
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

struct excerpt excerpt_new(const struct scope *scope, GHashTable *kept, GHashTable *muted) {
    struct excerpt excerpt = {LLVMCloneModule(scope->unit->module), g_hash_table_new(NULL, NULL)};
    // An alias may not name a declaration.
    for (LLVMValueRef alias; (alias = LLVMGetFirstGlobalAlias(excerpt.module));) {
        LLVMReplaceAllUsesWith(alias, LLVMAliasGetAliasee(alias));
        shim_erase_global(alias);
    }
    copy_functions(scope, &excerpt, kept, muted);
    copy_variables(scope, &excerpt, kept);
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
