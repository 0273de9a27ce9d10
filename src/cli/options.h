// The table of options. The parser, --help and the completions all read it.
#pragma once

#include <stddef.h>

enum option_id {
    OPTION_OUTPUT = 'o',
    OPTION_IN_PLACE = 'i',
    OPTION_TEXT = 'S',
    OPTION_FORCE = 'f',
    OPTION_VERBOSE = 'v',
    OPTION_QUIET = 'q',
    OPTION_JOBS = 'j',
    OPTION_HELP = 'h',
    FIRST_LONG_OPTION = 256,
    OPTION_ALL = FIRST_LONG_OPTION,
    OPTION_OUTPUT_DIR,
    OPTION_EMIT,
    OPTION_REPRINT,
    OPTION_STDIN_FILENAME,
    OPTION_MCPU,
    OPTION_MATTR,
    OPTION_DENORMAL,
    OPTION_DENORMAL_F32,
    OPTION_LINKED,
    OPTION_ALLOW_UNDEFINED,
    OPTION_LLC,
    OPTION_CHECK,
    OPTION_DIFF,
    OPTION_FORMAT,
    OPTION_SEVERITY,
    OPTION_COLOR,
    OPTION_STATS,
    OPTION_VERIFY_EACH,
    OPTION_LIST,
    OPTION_EXPLAIN,
    OPTION_COMPLETIONS,
    OPTION_VERSION,
    // Each rule has two: this plus twice its index, and one more for its --no- form.
    FIRST_RULE_OPTION,
};

struct option_row {
    enum option_id id;
    const char *name;     // null for one with only a letter
    const char *argument; // FILE, DIR, PATH and RULE complete as such
    const char *choices;  // separated by spaces, in the order of their enumeration
    const char *help;
    const char *heading; // starts a group in --help
};

extern const struct option_row option_rows[];
extern const size_t option_row_count;
