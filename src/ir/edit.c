#include "ir/edit.h"

#include "ir/census.h"
#include "ir/history.h"
#include "ir/shim.h"
#include "ir/versions.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

static void set_name(LLVMValueRef value, const char *name) {
    LLVMSetValueName2(value, name, strlen(name));
}

static char *derived_name(LLVMValueRef value, const char *suffix) {
    return g_strconcat(name_of(value), *name_of(value) ? "." : "", suffix, nullptr);
}

void edit_set_operand(struct unit *unit, LLVMValueRef instruction, unsigned index,
                      LLVMValueRef value) {
    history_touch(unit->history, instruction);
    LLVMSetOperand(instruction, index, value);
}

static void note_lost_call(struct unit *unit, LLVMValueRef call) {
    if (*intrinsic_of(call))
        g_hash_table_add(unit->history->uncalled, LLVMGetCalledValue(call));
    else
        unit_forget_calls(unit);
}

void edit_set_callee(struct unit *unit, LLVMValueRef call, LLVMValueRef callee) {
    // Each overload of an intrinsic has its own type, and this one may be new.
    if (*intrinsic_of(callee)) {
        shim_set_call_type(call, LLVMGlobalGetValueType(callee));
        g_clear_pointer(&unit->declarations, g_ptr_array_unref);
    }
    note_lost_call(unit, call);
    edit_set_operand(unit, call, LLVMGetNumOperands(call) - 1, callee);
}

static void replace_uses(struct unit *unit, LLVMValueRef instruction, LLVMValueRef replacement) {
    history_note_successor(unit->history, instruction, replacement);
    LLVMReplaceAllUsesWith(instruction, replacement);
}

void edit_replace(struct unit *unit, LLVMValueRef instruction, LLVMValueRef replacement) {
    history_touch(unit->history, instruction);
    if (is_call(instruction))
        note_lost_call(unit, instruction);
    census_drop(unit, instruction);
    replace_uses(unit, instruction, replacement);
    LLVMInstructionRemoveFromParent(instruction);
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        LLVMSetOperand(instruction, i, nullptr);
    g_ptr_array_add(unit->history->erased, instruction);
}

LLVMValueRef edit_insert_unary(struct unit *unit, LLVMValueRef operand, LLVMOpcode opcode,
                               LLVMTypeRef type, const char *suffix) {
    history_touch(unit->history, operand);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(unit->context);
    LLVMPositionBuilderBeforeInstrAndDbgRecords(builder, LLVMGetNextInstruction(operand));
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(operand));
    g_autofree char *name = suffix ? derived_name(operand, suffix) : g_strdup("");
    LLVMValueRef inserted = opcode == LLVMFreeze
                                ? LLVMBuildFreeze(builder, operand, name)
                                : LLVMBuildCast(builder, opcode, operand, type, name);
    LLVMDisposeBuilder(builder);
    census_add(unit, inserted);
    return inserted;
}

LLVMValueRef edit_move_alloca(struct unit *unit, LLVMValueRef alloca, unsigned space,
                              const char *suffix) {
    history_touch(unit->history, alloca);
    LLVMTypeRef old_type = LLVMTypeOf(alloca);
    LLVMTypeRef new_type = LLVMPointerTypeInContext(unit->context, space);
    shim_set_type(alloca, new_type);
    LLVMValueRef cast = edit_insert_unary(unit, alloca, LLVMAddrSpaceCast, old_type, nullptr);

    // Debug records stay with the alloca: on a cast, the optimizer loses the variable.
    history_note_successor(unit->history, alloca, cast);
    for (LLVMUseRef use = LLVMGetFirstUse(alloca), next; use; use = next) {
        next = LLVMGetNextUse(use);
        if (LLVMGetUser(use) != cast)
            LLVMSetOperand(LLVMGetUser(use), operand_index(use), cast);
    }

    g_autofree char *old_name = g_strdup(name_of(alloca));
    g_autofree char *new_name = derived_name(alloca, suffix);
    set_name(alloca, new_name);
    set_name(cast, old_name);
    return cast;
}

void edit_set_convention(struct unit *unit, LLVMValueRef holder, unsigned convention) {
    history_touch(unit->history, holder)->convention = true;
    if (is_call(holder)) {
        LLVMSetInstructionCallConv(holder, convention);
        return;
    }
    LLVMSetFunctionCallConv(holder, convention);
    unit_forget_reach(unit);
}

static void add_attribute(LLVMValueRef holder, LLVMAttributeRef attribute) {
    if (is_call(holder))
        LLVMAddCallSiteAttribute(holder, LLVMAttributeFunctionIndex, attribute);
    else
        LLVMAddAttributeAtIndex(holder, LLVMAttributeFunctionIndex, attribute);
}

void edit_set_attribute(struct unit *unit, LLVMValueRef holder, const char *key,
                        const char *value) {
    history_note(unit->history, &history_touch(unit->history, holder)->attributes, key);
    if (value)
        add_attribute(holder, LLVMCreateStringAttribute(unit->context, key, strlen(key), value,
                                                        strlen(value)));
    else if (is_call(holder))
        LLVMRemoveCallSiteStringAttribute(holder, LLVMAttributeFunctionIndex, key, strlen(key));
    else
        LLVMRemoveStringAttributeAtIndex(holder, LLVMAttributeFunctionIndex, key, strlen(key));
}

void edit_add_flag(struct unit *unit, LLVMValueRef holder, const char *name) {
    history_note(unit->history, &history_touch(unit->history, holder)->flags, name);
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    add_attribute(holder, LLVMCreateEnumAttribute(unit->context, kind, 0));
}

void edit_add_marker(struct unit *unit, LLVMValueRef instruction, const char *kind) {
    history_note(unit->history, &history_touch(unit->history, instruction)->markers, kind);
    LLVMMetadataRef empty = LLVMMDNodeInContext2(unit->context, nullptr, 0);
    LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(unit->context, kind, strlen(kind)),
                    LLVMMetadataAsValue(unit->context, empty));
}

static void collect_copied(LLVMMetadataRef from, LLVMMetadataRef to, void *copied) {
    if (from != to)
        g_ptr_array_add(copied, from);
}

static bool is_metadata_of_kind(LLVMValueRef operand, LLVMMetadataKind kind) {
    return operand && LLVMGetMetadataKind(LLVMValueAsMetadata(operand)) == kind;
}

// Null without debug information.
static LLVMValueRef compile_unit_of(LLVMValueRef function) {
    LLVMValueRef subprogram = attached_metadata(function, "dbg");
    g_autoptr(GPtrArray) operands = subprogram ? metadata_operands(subprogram) : nullptr;
    for (unsigned i = 0; operands && i < operands->len; i++)
        if (is_metadata_of_kind(operands->pdata[i], LLVMDICompileUnitMetadataKind))
            return operands->pdata[i];
    return nullptr;
}

static void show_lists(LLVMValueRef node, const GPtrArray *operands, bool shown) {
    for (unsigned i = 0; operands && i < operands->len; i++)
        if (is_metadata_of_kind(operands->pdata[i], LLVMMDTupleMetadataKind))
            LLVMReplaceMDNodeOperandWith(node, i,
                                         shown ? LLVMValueAsMetadata(operands->pdata[i]) : nullptr);
}

// Hides the compile unit's lists of globals, types and imports from a cloner that would walk them.
static LLVMValueRef clone_function(LLVMValueRef function, GPtrArray *copied) {
    LLVMValueRef compile_unit = CLONER_WALKS_COMPILE_UNIT ? compile_unit_of(function) : nullptr;
    g_autoptr(GPtrArray) operands = compile_unit ? metadata_operands(compile_unit) : nullptr;
    show_lists(compile_unit, operands, false);
    LLVMValueRef clone = shim_clone_function(function, collect_copied, copied);
    show_lists(compile_unit, operands, true);
    return clone;
}

LLVMValueRef edit_clone(struct unit *unit, LLVMValueRef function, const char *suffix) {
    // Definitions are numbered on first use, which must come before the first clone.
    history_definition(unit->history, function);
    GPtrArray *copied = g_ptr_array_new();
    LLVMValueRef clone = clone_function(function, copied);
    history_note_clone(unit->history, (struct clone){clone, function, copied});
    history_touch(unit->history, clone)->linkage = true;

    g_autofree char *name = derived_name(function, suffix);
    set_name(clone, name);
    LLVMSetVisibility(clone, LLVMDefaultVisibility);
    LLVMSetDLLStorageClass(clone, LLVMDefaultStorageClass);
    LLVMSetLinkage(clone, LLVMInternalLinkage);
    LLVMSetComdat(clone, nullptr);
    EACH_INSTRUCTION (instruction, clone)
        census_add(unit, instruction);
    unit_forget_calls(unit);
    return clone;
}

static void absorb_alias(struct unit *unit, LLVMValueRef function, LLVMValueRef alias) {
    history_touch(unit->history, function)->linkage = true;
    g_ptr_array_add(unit->history->renames, function);

    LLVMSetLinkage(function, LLVMGetLinkage(alias));
    LLVMSetVisibility(function, LLVMGetVisibility(alias));
    LLVMSetDLLStorageClass(function, LLVMGetDLLStorageClass(alias));
    shim_set_dso_local(function, shim_is_dso_local(alias));
    if (LLVMGetUnnamedAddress(alias) == LLVMNoUnnamedAddr)
        LLVMSetUnnamedAddress(function, LLVMNoUnnamedAddr);

    g_autofree char *name = g_strdup(name_of(alias));
    LLVMReplaceAllUsesWith(alias, function);
    shim_erase_global(alias);
    set_name(function, name);
    unit_forget_calls(unit);
}

static void unalias_elements(LLVMValueRef variable, GHashTable *aliases) {
    LLVMValueRef array = LLVMGetInitializer(variable);
    if (!LLVMIsAConstantArray(array))
        return;
    unsigned count = LLVMGetNumOperands(array);
    g_autofree LLVMValueRef *elements = g_new(LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++) {
        elements[i] = LLVMGetOperand(array, i);
        if (g_hash_table_contains(aliases, elements[i]))
            elements[i] = LLVMAliasGetAliasee(elements[i]);
    }
    LLVMSetInitializer(variable, LLVMConstArray2(LLVMTypeOf(elements[0]), elements, count));
    // Until it is destroyed, the old array is a user of each alias.
    if (!LLVMGetFirstUse(array) && !shim_is_used_by_metadata(array))
        shim_destroy_constant(array);
}

void edit_absorb_aliases(struct unit *unit, const GPtrArray *aliases) {
    if (!aliases->len)
        return;
    // Replacing them one by one would rebuild an array such as llvm.used each time.
    g_autoptr(GHashTable) set = g_hash_table_new(nullptr, nullptr);
    EACH_ITEM (LLVMValueRef, alias, aliases)
        g_hash_table_add(set, alias);
    EACH_GLOBAL (variable, unit->module)
        unalias_elements(variable, set);
    EACH_ITEM (LLVMValueRef, alias, aliases)
        absorb_alias(unit, LLVMAliasGetAliasee(alias), alias);
}

void edit_clear_annotation(struct unit *unit, LLVMValueRef node, unsigned index) {
    unit->history->edit_count++;
    LLVMValueRef zero = LLVMConstNull(LLVMInt32TypeInContext(unit->context));
    LLVMReplaceMDNodeOperandWith(node, index, LLVMValueAsMetadata(zero));
}
