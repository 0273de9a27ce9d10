// Unified diffs that `git apply` and `patch -p1` accept.
#pragma once

#include <glib.h>

// Compares two scratch files as versions of `name`. Returns why it could not, or null.
char *unified_diff(int before, int after, const char *name, GString *diff);
