// Other programs that we run, and the nameless files that we hand them.
#pragma once

#include <glib.h>

// Those that this process may run on.
unsigned available_cores(void);

// An in-memory file that child programs can open as /dev/fd/N. -1 with errno set on failure.
int scratch_file(void);
// Runs a program from PATH with `input` as its standard input, or none if that is -1. Returns its
// wait status, or -1 with the reason in `errors`.
int run_program(const char *const *arguments, int input, GString *output, GString *errors);
