// How a rule says what it found.
#pragma once

#include "ir/unit.h"

enum place_kind { PLACE_TRIPLE, PLACE_LAYOUT, PLACE_GLOBAL, PLACE_FUNCTION, PLACE_INSTRUCTION };

// Where something stood in the input, in terms that outlive every edit.
struct place {
    enum place_kind kind;
    char *global;         // the name, for PLACE_GLOBAL
    LLVMValueRef unnamed; // the global itself, if it has no name
    LLVMValueRef function;
    unsigned definition;  // counts the functions that have a body
    unsigned instruction; // counts within the function
};

struct position {
    unsigned line, column; // from 1; 0 if unknown
};

struct finding {
    const char *rule;
    enum severity severity;
    bool fixed;
    bool announced; // fixed, yet worth a warning
    bool remark;    // no fault: says why something was left alone
    char *function; // null outside functions
    char *message;
    struct place place;
    char *source_file; // from debug information, or null
    struct position source;

    // Filled in for text input.
    struct position start, end;
    const char *text; // where it starts in the input
};

// Each of these takes the instruction, function or global that is at fault.

[[gnu::format(printf, 4, 5)]]
void report(struct unit *unit, LLVMValueRef subject, enum severity severity, const char *format,
            ...);
// Reports a fault that the rule is about to fix. False means that the user opted out: do not fix.
[[nodiscard, gnu::format(printf, 4, 5)]]
bool report_fix(struct unit *unit, LLVMValueRef subject, enum severity severity, const char *format,
                ...);
// The same for an error whose fix overrides something that the user spelt out.
[[nodiscard, gnu::format(printf, 3, 4)]]
bool report_override(struct unit *unit, LLVMValueRef subject, const char *format, ...);
[[gnu::format(printf, 3, 4)]]
void report_remark(struct unit *unit, LLVMValueRef subject, const char *format, ...);
[[gnu::format(printf, 4, 5)]]
void report_header(struct unit *unit, enum place_kind line, enum severity severity,
                   const char *format, ...);

// Whether "amdgpu-fixup-ignore" turns the running rule off for the function that holds `subject`.
bool is_ignored(const struct unit *unit, LLVMValueRef subject);
// Whether a rule has reported an error on the value, and left it.
bool is_faulty(const struct unit *unit, LLVMValueRef value);
// True only the first time for a value, across rules, so that one fault draws one finding.
bool claim_fault(struct unit *unit, LLVMValueRef value);

const char *severity_name(enum severity severity);
void finding_free(void *finding);
