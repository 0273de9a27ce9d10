// LLVM's verifier, and the first of its complaints.
#pragma once

#include "ir/history.h"

struct verdict {
    bool invalid, broken_debug_info;
    unsigned length; // of all complaints, in lines
    char *complaint; // the first one, on one line; the caller frees it
};

struct verdict verify_module(LLVMModuleRef module);
// Of the functions that were edited.
struct verdict verify_edits(const struct history *history);
bool edits_need_whole_module(const struct history *history);
// The first function that is invalid, or null. Strips the debug information.
LLVMValueRef find_invalid_function(LLVMModuleRef module, char **complaint);
