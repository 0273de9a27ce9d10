// What an entry point refers to, by call or by address, in code that can run on its target.
#pragma once

#include "ir/unit.h"

// `user` is the instruction through which the global was reached. False passes it by: it does
// not count as seen, and what it refers to is left out.
typedef bool reference_visitor(LLVMValueRef entry, LLVMValueRef global, LLVMValueRef user,
                               void *data);

// Starts with the entry point itself. Skips what is in `seen`, and adds the rest.
void visit_references(const struct unit *unit, LLVMValueRef entry, GHashTable *seen,
                      reference_visitor *visit, void *data);
