// The part of a module that llc is asked about: a copy, so edits to it are not recorded.
#pragma once

#include "ir/target.h"

// What the entry points reach.
struct scope {
    const struct unit *unit;
    GPtrArray *symbols;  // the definitions, numbered for llc
    GHashTable *entries; // from each of them to the first entry point that reaches it
    const char *cpu;     // for llc's -mcpu
};

struct excerpt {
    LLVMModuleRef module;
    GHashTable *copies; // from each function, variable and kept instruction
};

// Keeps the definitions in `kept`, without the code that their guards rule out. Each instruction in
// `muted` gives way to loads and stores, which keep its neighbours alive.
struct excerpt excerpt_new(const struct scope *scope, GHashTable *kept, GHashTable *muted);
void excerpt_clear(struct excerpt *excerpt);

// The target of the entry point that reaches a symbol.
struct target target_in(const struct scope *scope, LLVMValueRef symbol);

void drop_definition(LLVMValueRef copy);
void name_for_llc(LLVMValueRef symbol, unsigned number);
// A value of which the back end knows nothing, and a use that it cannot drop.
LLVMValueRef build_unknown(LLVMBuilderRef builder, LLVMTypeRef type);
void build_sink(LLVMBuilderRef builder, LLVMValueRef value);
// Whether those two can stand in for all of an instruction's operands and for its result.
bool is_separable(LLVMValueRef instruction);
// A constant, inline assembly or metadata: an operand that no other value can replace.
bool is_fixed_operand(LLVMValueRef operand);
