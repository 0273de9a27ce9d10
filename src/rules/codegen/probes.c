#include "rules/codegen/probes.h"

#include "ir/guards.h"
#include "ir/shim.h"
#include "ir/values.h"
#include "rules/codegen/needed.h"
#include "rules/codegen/questions.h"
#include <llvm-c/Target.h>

// llc starts over after each fault, so it gets the probes a few at a time.
static constexpr int PROBES_PER_RUN = 48;

static bool names_symbol(LLVMValueRef operand) {
    return LLVMIsAGlobalValue(operand) || LLVMIsAConstantExpr(operand);
}

// Whether an operand's very value can decide if the instruction compiles.
static bool is_decisive(LLVMValueRef instruction, unsigned index) {
    LLVMValueRef operand = LLVMGetOperand(instruction, index);
    if (!is_fixed_operand(operand))
        return false;
    if (names_symbol(operand) || !LLVMIsConstant(operand))
        return true;
    if (is_call(instruction))
        return *intrinsic_of(instruction) || LLVMIsAInlineAsm(LLVMGetCalledValue(instruction));
    // Wide arithmetic lacks its library, but not where a constant folds it.
    LLVMTypeRef type = element_type(LLVMTypeOf(operand));
    return LLVMTypeIsSized(type) &&
           LLVMSizeOfTypeInBits(
               LLVMGetModuleDataLayout(LLVMGetGlobalParent(function_of(instruction))), type) > 64;
}

static char *signature_of(const struct scope *scope, LLVMValueRef instruction) {
    LLVMValueRef function = function_of(instruction);
    struct target target =
        target_under(scope->unit->settings, function, target_in(scope, function).cpu);
    const char *features = string_attribute(function, FEATURES_KEY);
    GString *signature = g_string_new(nullptr);
    g_string_printf(signature, "%s %s %u %d %p", target.cpu, features ? features : "",
                    LLVMGetFunctionCallConv(function), opcode_of(instruction),
                    (void *)LLVMTypeOf(instruction));
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        g_string_append_printf(signature, " %d%p", is_fixed_operand(operand),
                               is_decisive(instruction, i) ? (void *)operand
                                                           : (void *)LLVMTypeOf(operand));
    }
    if (opcode_of(instruction) == LLVMAtomicRMW)
        g_string_append_printf(signature, " %d", LLVMGetAtomicRMWBinOp(instruction));
    if (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction))
        g_string_append_printf(signature, " %d", LLVMGetOrdering(instruction));
    if (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction) ||
        LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction))
        g_string_append_printf(signature, " %u", LLVMGetAlignment(instruction));
    g_string_append_printf(signature, " %d", shim_sync_scope(instruction));
    return g_string_free(signature, false);
}

static void probe_free(void *data) {
    struct probe *probe = data;
    g_ptr_array_unref(probe->sites);
    g_free(probe->refusal);
    g_free(probe);
}

GPtrArray *find_probes(const struct scope *scope, GHashTable *kept, GHashTable *muted) {
    GPtrArray *probes = g_ptr_array_new_with_free_func(probe_free);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    EACH_FUNCTION (function, scope->unit->module) {
        if (!g_hash_table_contains(kept, function))
            continue;
        struct target target = target_in(scope, function);
        g_autoptr(GHashTable) needed = needed_instructions(function, target);
        EACH_INSTRUCTION (instruction, function) {
            uint64_t number;
            if (!g_hash_table_contains(needed, instruction) || marks_lifetime(instruction) ||
                !is_separable(instruction) || g_hash_table_contains(muted, instruction) ||
                folds_on_target(instruction, target, &number))
                continue;
            char *signature = signature_of(scope, instruction);
            struct probe *probe = g_hash_table_lookup(known, signature);
            if (!probe) {
                probe = g_memdup2(&(struct probe){.sites = g_ptr_array_new()}, sizeof *probe);
                g_ptr_array_add(probes, probe);
            }
            g_hash_table_insert(known, signature, probe);
            g_ptr_array_add(probe->sites, instruction);
        }
    }
    return probes;
}

static LLVMValueRef add_function_like(LLVMValueRef model) {
    LLVMModuleRef module = LLVMGetGlobalParent(model);
    LLVMTypeRef nothing = LLVMVoidTypeInContext(LLVMGetModuleContext(module));
    LLVMValueRef function =
        LLVMAddFunction(module, "", LLVMFunctionType(nothing, nullptr, 0, false));
    LLVMSetFunctionCallConv(function, LLVMGetFunctionCallConv(model));
    static const char *const keys[] = {CPU_KEY, FEATURES_KEY};
    for (unsigned i = 0; i < G_N_ELEMENTS(keys); i++)
        if (string_attribute(model, keys[i]))
            LLVMAddTargetDependentFunctionAttr(function, keys[i], string_attribute(model, keys[i]));
    return function;
}

// Null if the operation cannot stand alone.
static LLVMValueRef build_probe(LLVMBuilderRef builder, LLVMValueRef site, LLVMValueRef copy) {
    LLVMValueRef function = add_function_like(function_of(copy));
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(site));
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, ""));
    LLVMValueRef alone = LLVMInstructionClone(copy);
    for (int i = 0; i < LLVMGetNumOperands(site); i++)
        if (!is_fixed_operand(LLVMGetOperand(site, i)))
            LLVMSetOperand(alone, i, build_unknown(builder, LLVMTypeOf(LLVMGetOperand(site, i))));
    LLVMInsertIntoBuilder(builder, alone);
    build_sink(builder, alone);
    LLVMBuildRetVoid(builder);
    bool invalid;
    LLVMDisposeMessage(shim_verify_function(function, &invalid));
    if (!invalid)
        return function;
    LLVMDeleteFunction(function);
    return nullptr;
}

// A module of the probes' functions, numbered after the scope's symbols.
static struct excerpt build_probes(const struct scope *scope, GHashTable *kept,
                                   const GPtrArray *probes) {
    g_autoptr(GHashTable) nothing = g_hash_table_new(nullptr, nullptr);
    struct excerpt excerpt = excerpt_new(scope, kept, nothing);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(scope->unit->context);
    for (unsigned i = 0; i < probes->len; i++) {
        const struct probe *probe = probes->pdata[i];
        LLVMValueRef site = probe->sites->pdata[0];
        LLVMValueRef function =
            build_probe(builder, site, g_hash_table_lookup(excerpt.copies, site));
        if (function)
            name_for_llc(function, scope->symbols->len + i);
    }
    LLVMDisposeBuilder(builder);
    EACH_ITEM (LLVMValueRef, symbol, scope->symbols)
        drop_definition(g_hash_table_lookup(excerpt.copies, symbol));
    return excerpt;
}

void try_probes(const struct scope *scope, GHashTable *kept, const GPtrArray *probes) {
    struct excerpt excerpt = build_probes(scope, kept, probes);
    int base = (int)scope->symbols->len;
    int end = base + (int)probes->len;
    for (int first = base; first < end; first += PROBES_PER_RUN) {
        g_autoptr(GPtrArray) complaints =
            all_complaints(scope, excerpt.module, first, MIN(end, first + PROBES_PER_RUN));
        EACH_ITEM (struct complaint *, complaint, complaints) {
            struct probe *probe = item_at(probes, complaint->symbol - base);
            if (probe && !probe->refusal && is_refusal(complaint))
                probe->refusal = g_steal_pointer(&complaint->text);
        }
    }
    excerpt_clear(&excerpt);
}

static char *describe_call(LLVMValueRef call) {
    LLVMValueRef callee = LLVMGetCalledValue(call);
    if (LLVMIsAInlineAsm(callee))
        return g_strdup("this inline assembly");
    if (*intrinsic_of(call))
        return g_strdup(name_of(callee));
    return LLVMIsAGlobalValue(callee) ? g_strdup_printf("the call to '%s'", label_of(callee))
                                      : g_strdup("this indirect call");
}

static LLVMValueRef variable_in(LLVMValueRef instruction) {
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef variable = variable_under(LLVMGetOperand(instruction, i));
        if (variable)
            return variable;
    }
    return nullptr;
}

char *describe_operation(LLVMValueRef instruction) {
    if (is_call(instruction))
        return describe_call(instruction);
    const char *opcode = shim_opcode_name(instruction);
    LLVMValueRef variable = variable_in(instruction);
    if (variable)
        return g_strdup_printf("%s on variable '%s' in address space %d", opcode,
                               label_of(variable), address_space_of(variable));
    if (!LLVMGetNumOperands(instruction) || LLVMIsAAllocaInst(instruction))
        return g_strdup_printf("this %s", opcode);
    char *type = LLVMPrintTypeToString(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    char *description = g_strdup_printf("%s on %s", opcode, type);
    LLVMDisposeMessage(type);
    return description;
}
