// Reads what llc prints.
#pragma once

#include <glib.h>

// In the module that llc gets, this and a number name each symbol that it may complain about.
#define SYMBOL_PREFIX "amdgpu_fixup_"

enum complaint_kind {
    COMPLAINT_CRASH, // llc stopped there, so it may have more to say
    COMPLAINT_ERROR,
    COMPLAINT_LDS,
    COMPLAINT_REMOVAL,
    COMPLAINT_UNREADABLE, // llc did not get as far as compiling
};

struct complaint {
    enum complaint_kind kind;
    int symbol; // its number, or -1 if llc names none
    char *text; // the same on every run
};

static inline bool is_refusal(const struct complaint *complaint) {
    return complaint->kind == COMPLAINT_CRASH || complaint->kind == COMPLAINT_ERROR;
}

GPtrArray *complaints_new(void);
// A list of struct complaint. If llc failed, at least one of them is no removal.
GPtrArray *read_complaints(const char *messages, bool failed);

bool denies_processor(const char *messages, const char *cpu);
