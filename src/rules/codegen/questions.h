// Asks llc about an excerpt. The answers are lists of struct complaint, which are empty once the
// unit has a failure.
#pragma once

#include "rules/codegen/complaints.h"
#include "rules/codegen/scope.h"

// Whether llc refuses anything. If it does not, `*complaints` has all that it says.
bool is_refused(const struct scope *scope, LLVMModuleRef module, GPtrArray **complaints);

// Every complaint about the definitions numbered from `first` to just before `end`, each with its
// number. Those that stop llc are dropped from the module.
GPtrArray *all_complaints(const struct scope *scope, LLVMModuleRef module, int first, int end);
