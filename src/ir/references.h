// What an entry point refers to, by call or by address, in code that can run on its target.
#pragma once

#include "ir/unit.h"

// `user` is the instruction through which the global was reached. False leaves out what the global
// itself refers to.
typedef bool reference_visitor(LLVMValueRef entry, LLVMValueRef global, LLVMValueRef user,
                               void *data);

// Starts with the entry point itself. Skips what is in `seen`, and adds the rest.
void visit_references(const struct unit *unit, LLVMValueRef entry, GHashTable *seen,
                      reference_visitor *visit, void *data);
