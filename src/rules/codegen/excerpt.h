// The part of a module that llc is asked about: a copy, so edits to it are not recorded.
#pragma once

#include "rules/codegen/scope.h"

struct excerpt {
    LLVMModuleRef module;
    GHashTable *copies; // from each function, variable and kept instruction
};

// Keeps the definitions in `kept`, without the code that is not needed. Each instruction in
// `muted` gives way to loads and stores, which keep its neighbours alive.
struct excerpt excerpt_new(const struct scope *scope, GHashTable *kept, GHashTable *muted);
void excerpt_clear(struct excerpt *excerpt);

void drop_definition(LLVMValueRef copy);
void name_for_llc(LLVMValueRef symbol, unsigned number);
// False if there is no such definition left to drop.
bool drop_numbered(LLVMModuleRef module, int number);
// Drops those with a number below `first`, or from `end` on.
void keep_numbered(LLVMModuleRef module, int first, int end);
// Puts the user's names in place of the numbers. The caller frees it.
char *with_own_names(const struct scope *scope, const char *text);

// A value of which the back end knows nothing, and a use that it cannot drop.
LLVMValueRef build_unknown(LLVMBuilderRef builder, LLVMTypeRef type);
void build_sink(LLVMBuilderRef builder, LLVMValueRef value);
// Whether those two can stand in for all of an instruction's operands and for its result.
bool is_separable(LLVMValueRef instruction);
// The variable that a constant points into, or null.
LLVMValueRef variable_under(LLVMValueRef operand);
// A constant, inline assembly or metadata: an operand that no other value can replace.
bool is_fixed_operand(LLVMValueRef operand);
