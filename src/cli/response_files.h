// @FILE: more arguments, split as a shell would split them.
#pragma once

#include <glib.h>

// Appends copies of the arguments to `words`. Returns what is wrong, or null.
char *expand_arguments(char **arguments, GPtrArray *words);
