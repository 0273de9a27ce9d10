// Turns a crash, in LLVM or in our own code, into a return.
#pragma once

#include <signal.h>
#include <stddef.h>

enum crash_kind { CRASH_NONE, CRASH_FAULT, CRASH_STACK, CRASH_MEMORY, CRASH_TIME };

struct crash {
    enum crash_kind kind;
    char reason[200];
};

void guard_install(void);
// After a crash the work's data is left as it lies, and the process should end soon.
struct crash guarded(void (*work)(void *data), void *data);
// Names the file in the last words of a process that crashes outside `guarded`.
void guard_name_file(const char *name);
// The guard needs these signals, so they must never be blocked.
void remove_crash_signals(sigset_t *set);

// Damaged input can send LLVM into an endless loop, or make it allocate whatever a length says.
// These limit the time, and on request the memory, to far more than input of that size needs.
// A new budget replaces the one before.
void budget_begin(size_t input_size, bool limit_memory);
void budget_end(void);
