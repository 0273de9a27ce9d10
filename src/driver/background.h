// Work in a child process, which sees the module as it is now while the parent goes on.
#pragma once

#include <sys/types.h>

// The child prints nothing, and has the time limit of its input. Returns 0 if there can be none.
pid_t background_start(bool (*work)(void *data), void *data, size_t input_size);
// Waits for the child, if there is one, and zeroes it. False if its work failed or crashed.
bool background_finish(pid_t *child);
void background_cancel(pid_t *child);
