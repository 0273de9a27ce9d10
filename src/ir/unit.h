// One module on its way through the rules, with all the scratch data that belongs to it.
#pragma once

#include "ir/values.h"

enum severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR };

// What the user says about the build, and which findings they want to see.
struct settings {
    const char *cpu;          // llc's -mcpu, or null
    const char *features;     // llc's -mattr, or null
    const char *denormal;     // llc's -denormal-fp-math, or null
    const char *denormal_f32; // llc's -denormal-fp-math-f32, or null
    bool linked;
    GPtrArray *allowed_undefined; // name patterns
    enum severity least_severity;
    bool wants_fixes;   // keep the findings that were fixed, too
    bool wants_reasons; // say why an improvement was not made
};

struct tally {
    unsigned fixed, left;
};

enum compilation {
    COMPILATION_DONE,
    COMPILATION_FAILED,
    COMPILATION_NOT_STARTED,
    COMPILATION_ENDLESS
};

// How a rule has a module compiled, without doing I/O itself.
struct back_end {
    const char *program;
    const struct settings *settings;
    enum compilation (*compile)(const struct back_end *back_end, LLVMModuleRef module,
                                const char *cpu, GString *messages);
};

struct unit {
    LLVMModuleRef module;
    LLVMContextRef context;
    const struct settings *settings;
    struct back_end back_end;

    const char *rule;     // the rule that is running
    struct tally *tally;  // where its findings are counted
    GPtrArray *findings;  // of struct finding
    GHashTable *reported; // values whose fault has its finding already
    GHashTable *faulty;   // values with an error that stays
    GHashTable *said;     // the findings so far, lest a clone repeat those of its origin
    char *failure;        // why the rule could not do its work, or null
    struct history *history;

    // Analyses, made on demand and kept up to date by the edit functions.
    struct census *census;
    GPtrArray *declarations;
    struct call_graph *call_graph;
    struct reach *reach;
};

// The unit borrows the module, and must be freed before it. With `keeps_bodies`, the history can
// say how each edited instruction looked before.
struct unit *unit_new(LLVMModuleRef module, const struct settings *settings, bool keeps_bodies);
void unit_free(struct unit *unit);
// These drop the analyses that depend on what is an entry point, and on who calls whom.
void unit_forget_reach(struct unit *unit);
void unit_forget_calls(struct unit *unit);
