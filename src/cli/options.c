#include "cli/options.h"

#define DENORMAL_MODES "ieee preserve-sign positive-zero dynamic"

const struct option_row option_rows[] = {
    {OPTION_ALL, "all", NULL, NULL, "run every rule but codegen", "Rules"},
    {OPTION_LIST, "list", NULL, NULL, "list the rules", NULL},
    {OPTION_EXPLAIN, "explain", "RULE", NULL, "say what a rule does and why", NULL},

    {OPTION_OUTPUT, "output", "FILE", NULL, "write to FILE, not to standard output", "Output"},
    {OPTION_IN_PLACE, "in-place", NULL, NULL, "replace each file that changes", NULL},
    {OPTION_OUTPUT_DIR, "output-dir", "DIR", NULL, "write each file into DIR", NULL},
    {OPTION_TEXT, NULL, NULL, NULL, "write text; the same as --emit=ll", NULL},
    {OPTION_EMIT, "emit", "FORM", "ll bc", "write text or bitcode", NULL},
    {OPTION_REPRINT, "reprint", NULL, NULL, "let LLVM print all the text anew", NULL},
    {OPTION_FORCE, "force", NULL, NULL, "write bitcode even to a terminal", NULL},
    {OPTION_CHECK, "check", NULL, NULL, "write no IR; report findings", NULL},
    {OPTION_DIFF, "diff", NULL, NULL, "write no IR; print what would change", NULL},

    {OPTION_MCPU, "mcpu", "CPU", NULL, "the processor that llc will be given", "The build"},
    {OPTION_MATTR, "mattr", "FEATURES", NULL, "the features that llc will be given", NULL},
    {OPTION_DENORMAL, "denormal-fp-math", "MODE", DENORMAL_MODES,
     "the denormal mode that llc will be given", NULL},
    {OPTION_DENORMAL_F32, "denormal-fp-math-f32", "MODE", DENORMAL_MODES, "the same, for float",
     NULL},
    {OPTION_LINKED, "linked", NULL, NULL, "no more IR will be linked to the module", NULL},
    {OPTION_ALLOW_UNDEFINED, "allow-undefined", "NAME", NULL,
     "the loader supplies NAME; * matches anything", NULL},
    {OPTION_LLC, "llc", "PATH", NULL, "the llc that --codegen asks", NULL},

    {OPTION_FORMAT, "format", "FORMAT", "text json sarif github", "the form of findings",
     "Reports"},
    {OPTION_SEVERITY, "severity", "LEVEL", "note warning error", "the least severity to report",
     NULL},
    {OPTION_COLOR, "color", "WHEN", "auto always never", "when to use colour", NULL},
    {OPTION_STDIN_FILENAME, "stdin-filename", "FILE", NULL, "what to call standard input", NULL},
    {OPTION_STATS, "stats", NULL, NULL, "count the findings of each rule", NULL},
    {OPTION_VERBOSE, "verbose", NULL, NULL, "show each fix, and why a call stays", NULL},
    {OPTION_QUIET, "quiet", NULL, NULL, "show only errors", NULL},

    {OPTION_JOBS, "jobs", "N", NULL, "work on N files at once (default: the cores)", "Other"},
    {OPTION_VERIFY_EACH, "verify-each", NULL, NULL, "verify after each rule", NULL},
    {OPTION_COMPLETIONS, "completions", "SHELL", "bash zsh fish", "print completions for a shell",
     NULL},
    {OPTION_HELP, "help", NULL, NULL, "print this help", NULL},
    {OPTION_VERSION, "version", NULL, NULL, "print the version, and that of LLVM", NULL},
};

const size_t option_row_count = sizeof option_rows / sizeof *option_rows;
