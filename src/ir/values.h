// Small questions about LLVM values, and loops over them.
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>

// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are declared names and types.
#define EACH_FUNCTION(it, module)                                                                  \
    for (LLVMValueRef it = LLVMGetFirstFunction(module); it; it = LLVMGetNextFunction(it))
#define EACH_GLOBAL(it, module)                                                                    \
    for (LLVMValueRef it = LLVMGetFirstGlobal(module); it; it = LLVMGetNextGlobal(it))
#define EACH_ALIAS(it, module)                                                                     \
    for (LLVMValueRef it = LLVMGetFirstGlobalAlias(module); it; it = LLVMGetNextGlobalAlias(it))
#define EACH_BLOCK(it, function)                                                                   \
    for (LLVMBasicBlockRef it = LLVMGetFirstBasicBlock(function); it;                              \
         it = LLVMGetNextBasicBlock(it))
#define EACH_INSTRUCTION(it, function)                                                             \
    for (LLVMValueRef it = first_instruction(function); it; it = next_instruction(it))
#define EACH_USE(it, value)                                                                        \
    for (LLVMUseRef it = LLVMGetFirstUse(value); it; it = LLVMGetNextUse(it))
// Visits a GPtrArray without nulls, including what the loop's body appends.
#define EACH_ITEM(type, it, array)                                                                 \
    for (size_t it##_index = 0, it##_once = 1; it##_once; it##_once = 0)                           \
        for (type it; (it = item_at(array, it##_index)) != nullptr; it##_index++)
// NOLINTEND(bugprone-macro-parentheses)

static inline void *item_at(const GPtrArray *array, size_t index) {
    return array && index < array->len ? array->pdata[index] : nullptr;
}

// For a table that is made when its first entry comes, since most would stay empty.
static inline void *look_up(GHashTable *table, const void *key) {
    return table ? g_hash_table_lookup(table, key) : nullptr;
}

static inline void enter(GHashTable **table, const void *key, void *value) {
    if (!*table)
        *table = g_hash_table_new(nullptr, nullptr);
    g_hash_table_insert(*table, (void *)key, value);
}

enum address_space {
    SPACE_FLAT = 0,
    SPACE_GLOBAL = 1,
    SPACE_REGION = 2,
    SPACE_LDS = 3,
    SPACE_CONSTANT = 4,
    SPACE_PRIVATE = 5,
    SPACE_CONSTANT_32BIT = 6,
    SPACE_NONE = -1,
};

// Conventions that LLVM-C's enumeration leaves out (llvm/IR/CallingConv.h).
static constexpr int GFX_CONVENTION = 100;
static constexpr int CS_CHAIN_CONVENTION = 104;
static constexpr int CS_CHAIN_PRESERVE_CONVENTION = 105;

LLVMValueRef first_instruction(LLVMValueRef function);
LLVMValueRef next_instruction(LLVMValueRef instruction);
// The function that holds an instruction or argument; a function itself; null for the rest.
LLVMValueRef function_of(LLVMValueRef value);
// 0 for a value that is no instruction.
LLVMOpcode opcode_of(LLVMValueRef value);
// "" for an unnamed value.
const char *name_of(LLVMValueRef value);
// A name for messages, never empty.
const char *label_of(LLVMValueRef value);

LLVMTypeRef element_type(LLVMTypeRef scalar_or_vector);
// Of a pointer or a vector of pointers; SPACE_NONE for other values.
int address_space_of(LLVMValueRef value);
// Whether a value is an integer constant of at most 64 bits, and which.
bool integer_constant(LLVMValueRef value, uint64_t *number);

bool is_kernel(LLVMValueRef function);
bool is_shader(LLVMValueRef function);
bool is_entry_point(LLVMValueRef function);
bool is_local(LLVMValueRef global);
// Whether the linker may pick a definition that behaves differently.
bool is_replaceable(LLVMValueRef global);
bool has_address_taken_block(LLVMValueRef function);

bool is_call(LLVMValueRef value);
bool is_must_tail(LLVMValueRef call);
bool is_callee_use(LLVMUseRef use);
// The name without type suffixes of an intrinsic, or of the one a call calls; "" for the rest.
const char *intrinsic_of(LLVMValueRef function_or_call);
bool marks_lifetime(LLVMValueRef function_or_call);
// Which operand of its user a use is.
unsigned operand_index(LLVMUseRef use);

// Function attributes, of a function or a call. An absent string attribute is null.
const char *string_attribute(LLVMValueRef holder, const char *key);
bool attribute_is_true(LLVMValueRef holder, const char *key);
bool has_attribute(LLVMValueRef holder, const char *name);
LLVMAttributeRef enum_attribute(LLVMValueRef holder, LLVMAttributeIndex index, const char *name);

// Metadata of the given kind on an instruction or a global, or null.
LLVMValueRef attached_metadata(LLVMValueRef holder, const char *kind);
// The operands of a node, or of a module's named metadata. Absent operands are null.
GPtrArray *metadata_operands(LLVMValueRef node);
GPtrArray *named_metadata(LLVMModuleRef module, const char *name);
bool metadata_string_is(LLVMValueRef operand, const char *text);
// Whether the module has an integer flag of that name, and its value.
bool module_flag(LLVMModuleRef module, const char *name, uint64_t *number);
