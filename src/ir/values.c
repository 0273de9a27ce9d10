#include "ir/values.h"

#include "ir/shim.h"

#include <string.h>

static LLVMValueRef first_from(LLVMBasicBlockRef block) {
    for (; block; block = LLVMGetNextBasicBlock(block))
        if (LLVMGetFirstInstruction(block))
            return LLVMGetFirstInstruction(block);
    return nullptr;
}

LLVMValueRef first_instruction(LLVMValueRef function) {
    return first_from(LLVMGetFirstBasicBlock(function));
}

LLVMValueRef next_instruction(LLVMValueRef instruction) {
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    return next ? next : first_from(LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction)));
}

LLVMValueRef function_of(LLVMValueRef value) {
    if (LLVMIsAInstruction(value)) {
        LLVMBasicBlockRef block = LLVMGetInstructionParent(value);
        return block ? LLVMGetBasicBlockParent(block) : nullptr;
    }
    return LLVMIsAArgument(value) ? LLVMGetParamParent(value) : LLVMIsAFunction(value);
}

LLVMOpcode opcode_of(LLVMValueRef value) { return LLVMGetInstructionOpcode(value); }

const char *name_of(LLVMValueRef value) {
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

const char *label_of(LLVMValueRef value) { return *name_of(value) ? name_of(value) : "<unnamed>"; }

LLVMTypeRef element_type(LLVMTypeRef scalar_or_vector) {
    LLVMTypeKind kind = LLVMGetTypeKind(scalar_or_vector);
    bool vector = kind == LLVMVectorTypeKind || kind == LLVMScalableVectorTypeKind;
    return vector ? LLVMGetElementType(scalar_or_vector) : scalar_or_vector;
}

int address_space_of(LLVMValueRef value) {
    LLVMTypeRef type = element_type(LLVMTypeOf(value));
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind ? (int)LLVMGetPointerAddressSpace(type)
                                                        : SPACE_NONE;
}

bool integer_constant(LLVMValueRef value, uint64_t *number) {
    if (!LLVMIsAConstantInt(value) || LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMIntegerTypeKind ||
        LLVMGetIntTypeWidth(LLVMTypeOf(value)) > 64)
        return false;
    *number = LLVMConstIntGetZExtValue(value);
    return true;
}

bool is_kernel(LLVMValueRef function) {
    unsigned convention = LLVMGetFunctionCallConv(function);
    return convention == LLVMAMDGPUKERNELCallConv || convention == LLVMSPIRKERNELCallConv;
}

bool is_shader(LLVMValueRef function) {
    switch (LLVMGetFunctionCallConv(function)) {
    case LLVMAMDGPUVSCallConv:
    case LLVMAMDGPUGSCallConv:
    case LLVMAMDGPUPSCallConv:
    case LLVMAMDGPUCSCallConv:
    case LLVMAMDGPUHSCallConv:
    case LLVMAMDGPULSCallConv:
    case LLVMAMDGPUESCallConv:
    case CS_CHAIN_CONVENTION:
    case CS_CHAIN_PRESERVE_CONVENTION:
        return true;
    default:
        return false;
    }
}

bool is_entry_point(LLVMValueRef function) { return is_kernel(function) || is_shader(function); }

bool is_local(LLVMValueRef global) {
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
}

bool is_replaceable(LLVMValueRef global) {
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return linkage == LLVMWeakAnyLinkage || linkage == LLVMLinkOnceAnyLinkage ||
           linkage == LLVMExternalWeakLinkage || linkage == LLVMCommonLinkage;
}

bool has_address_taken_block(LLVMValueRef function) {
    EACH_BLOCK (block, function)
        EACH_USE (use, LLVMBasicBlockAsValue(block))
            if (LLVMIsABlockAddress(LLVMGetUser(use)))
                return true;
    return false;
}

bool is_call(LLVMValueRef value) {
    LLVMOpcode opcode = opcode_of(value);
    return opcode == LLVMCall || opcode == LLVMInvoke || opcode == LLVMCallBr;
}

bool is_must_tail(LLVMValueRef call) {
    return opcode_of(call) == LLVMCall && LLVMGetTailCallKind(call) == LLVMTailCallKindMustTail;
}

bool is_callee_use(LLVMUseRef use) {
    LLVMValueRef user = LLVMGetUser(use);
    return is_call(user) && LLVMGetOperandUse(user, LLVMGetNumOperands(user) - 1) == use;
}

const char *intrinsic_of(LLVMValueRef function_or_call) {
    LLVMValueRef function =
        is_call(function_or_call) ? LLVMGetCalledValue(function_or_call) : function_or_call;
    unsigned id = LLVMGetIntrinsicID(function);
    return id ? shim_intrinsic_name(id) : "";
}

bool marks_lifetime(LLVMValueRef function_or_call) {
    return g_str_has_prefix(intrinsic_of(function_or_call), "llvm.lifetime.");
}

unsigned operand_index(LLVMUseRef use) {
    // A user's uses form an array, so this takes no search.
    LLVMValueRef user = LLVMGetUser(use);
    const char *first = (const char *)LLVMGetOperandUse(user, 0);
    if ((const char *)use == first)
        return 0;
    return ((const char *)use - first) / ((const char *)LLVMGetOperandUse(user, 1) - first);
}

const char *string_attribute(LLVMValueRef holder, const char *key) {
    LLVMAttributeIndex index = LLVMAttributeFunctionIndex;
    LLVMAttributeRef attribute =
        is_call(holder) ? LLVMGetCallSiteStringAttribute(holder, index, key, strlen(key))
                        : LLVMGetStringAttributeAtIndex(holder, index, key, strlen(key));
    if (!attribute)
        return nullptr;
    unsigned length;
    const char *value = LLVMGetStringAttributeValue(attribute, &length);
    return length ? value : "";
}

bool attribute_is_true(LLVMValueRef holder, const char *key) {
    return g_strcmp0(string_attribute(holder, key), "true") == 0;
}

LLVMAttributeRef enum_attribute(LLVMValueRef holder, LLVMAttributeIndex index, const char *name) {
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    return is_call(holder) ? LLVMGetCallSiteEnumAttribute(holder, index, kind)
                           : LLVMGetEnumAttributeAtIndex(holder, index, kind);
}

bool has_attribute(LLVMValueRef holder, const char *name) {
    return enum_attribute(holder, LLVMAttributeFunctionIndex, name) != nullptr;
}

LLVMValueRef attached_metadata(LLVMValueRef holder, const char *kind) {
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(holder));
    unsigned id = LLVMGetMDKindIDInContext(context, kind, strlen(kind));
    if (LLVMIsAInstruction(holder))
        return LLVMGetMetadata(holder, id);

    LLVMValueRef found = nullptr;
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(holder, &count);
    for (unsigned i = 0; i < count; i++)
        if (LLVMValueMetadataEntriesGetKind(entries, i) == id)
            found = LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(entries, i));
    LLVMDisposeValueMetadataEntries(entries);
    return found;
}

GPtrArray *metadata_operands(LLVMValueRef node) {
    GPtrArray *operands = g_ptr_array_new();
    g_ptr_array_set_size(operands, (int)LLVMGetMDNodeNumOperands(node));
    LLVMGetMDNodeOperands(node, (LLVMValueRef *)operands->pdata);
    return operands;
}

GPtrArray *named_metadata(LLVMModuleRef module, const char *name) {
    GPtrArray *operands = g_ptr_array_new();
    g_ptr_array_set_size(operands, (int)LLVMGetNamedMetadataNumOperands(module, name));
    LLVMGetNamedMetadataOperands(module, name, (LLVMValueRef *)operands->pdata);
    return operands;
}

bool metadata_string_is(LLVMValueRef operand, const char *text) {
    unsigned length;
    const char *string = operand ? LLVMGetMDString(operand, &length) : nullptr;
    return string && length == strlen(text) && memcmp(string, text, length) == 0;
}

bool module_flag(LLVMModuleRef module, const char *name, uint64_t *number) {
    g_autoptr(GPtrArray) flags = named_metadata(module, "llvm.module.flags");
    EACH_ITEM (LLVMValueRef, flag, flags) {
        g_autoptr(GPtrArray) parts = metadata_operands(flag);
        if (metadata_string_is(item_at(parts, 1), name))
            return integer_constant(item_at(parts, 2), number);
    }
    return false;
}
