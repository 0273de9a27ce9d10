// What the entry points, constructors and destructors of a module reach.
#pragma once

#include "ir/target.h"

struct scope {
    struct unit *unit;
    GPtrArray *symbols;  // the definitions, each after one that refers to it; numbered for llc
    GHashTable *entries; // from each of them to the first entry point that reaches it
    const char *cpu;     // for llc's -mcpu
};

// Sets the unit's failure if an entry point has no processor.
struct scope scope_new(struct unit *unit);
void scope_clear(struct scope *scope);

// The target of the entry point that reaches a symbol.
struct target target_in(const struct scope *scope, LLVMValueRef symbol);
// The one that the symbol itself is compiled for.
const char *processor_in(const struct scope *scope, LLVMValueRef symbol);
