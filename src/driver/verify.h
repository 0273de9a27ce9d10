// LLVM's verifier: at once, or in a child process while the work goes on.
#pragma once

#include "ir/history.h"

#include <sys/types.h>

struct verdict {
    bool invalid, broken_debug_info;
    unsigned length; // of all complaints, in lines
    char *complaint; // the first one, on one line; the caller frees it
};

struct verdict verify_module(LLVMModuleRef module);
typedef struct verdict verification(const struct history *history);
struct verdict verify_whole(const struct history *history);
// Of the functions that were edited.
struct verdict verify_edits(const struct history *history);
// The first function that is invalid, or NULL. Strips the debug information.
LLVMValueRef find_invalid_function(LLVMModuleRef module, char **complaint);

// The child sees the module as it is now. Returns 0 if there can be no child.
pid_t verify_in_background(verification *verify, const struct history *history, size_t input_size);
// Waits for the child, if there is one. True if it found nothing at all to say.
bool background_verdict_is_clean(pid_t child);
