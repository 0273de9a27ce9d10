#include "cli/options.h"

#define DENORMAL_MODES "ieee preserve-sign positive-zero dynamic"

const struct option_row option_rows[] = {
    {OPTION_ALL, "all", nullptr, nullptr, "run every rule but codegen", "Rules"},
    {OPTION_LIST, "list", nullptr, nullptr, "list the rules", nullptr},
    {OPTION_EXPLAIN, "explain", "RULE", nullptr, "say what a rule does and why", nullptr},

    {OPTION_OUTPUT, "output", "FILE", nullptr, "write to FILE, not to standard output", "Output"},
    {OPTION_IN_PLACE, "in-place", nullptr, nullptr, "replace each file that changes", nullptr},
    {OPTION_OUTPUT_DIR, "output-dir", "DIR", nullptr, "write each file into DIR", nullptr},
    {OPTION_TEXT, nullptr, nullptr, nullptr, "write text; the same as --emit=ll", nullptr},
    {OPTION_EMIT, "emit", "FORM", "ll bc", "write text or bitcode", nullptr},
    {OPTION_REPRINT, "reprint", nullptr, nullptr, "let LLVM print all the text anew", nullptr},
    {OPTION_FORCE, "force", nullptr, nullptr, "write bitcode even to a terminal", nullptr},
    {OPTION_CHECK, "check", nullptr, nullptr, "write no IR; report findings", nullptr},
    {OPTION_DIFF, "diff", nullptr, nullptr, "write no IR; print what would change", nullptr},

    {OPTION_MCPU, "mcpu", "CPU", nullptr, "the processor that llc will be given", "The build"},
    {OPTION_MATTR, "mattr", "FEATURES", nullptr, "the features that llc will be given", nullptr},
    {OPTION_DENORMAL, "denormal-fp-math", "MODE", DENORMAL_MODES,
     "the denormal mode that llc will be given", nullptr},
    {OPTION_DENORMAL_F32, "denormal-fp-math-f32", "MODE", DENORMAL_MODES, "the same, for float",
     nullptr},
    {OPTION_LINKED, "linked", nullptr, nullptr, "no more IR will be linked to the module", nullptr},
    {OPTION_ALLOW_UNDEFINED, "allow-undefined", "NAME", nullptr,
     "the loader supplies NAME; * matches anything", nullptr},
    {OPTION_LLC, "llc", "PATH", nullptr, "the llc that --codegen asks", nullptr},

    {OPTION_FORMAT, "format", "FORMAT", "text json sarif github", "the form of findings",
     "Reports"},
    {OPTION_SEVERITY, "severity", "LEVEL", "note warning error", "the least severity to report",
     nullptr},
    {OPTION_COLOR, "color", "WHEN", "auto always never", "when to use colour", nullptr},
    {OPTION_STDIN_FILENAME, "stdin-filename", "FILE", nullptr, "what to call standard input",
     nullptr},
    {OPTION_STATS, "stats", nullptr, nullptr, "count the findings of each rule", nullptr},
    {OPTION_VERBOSE, "verbose", nullptr, nullptr, "show each fix, and why a call stays", nullptr},
    {OPTION_QUIET, "quiet", nullptr, nullptr, "show only errors", nullptr},

    {OPTION_JOBS, "jobs", "N", nullptr, "work on N files at once (default: the cores)", "Other"},
    {OPTION_VERIFY_EACH, "verify-each", nullptr, nullptr, "verify after each rule", nullptr},
    {OPTION_COMPLETIONS, "completions", "SHELL", "bash zsh fish", "print completions for a shell",
     nullptr},
    {OPTION_HELP, "help", nullptr, nullptr, "print this help", nullptr},
    {OPTION_VERSION, "version", nullptr, nullptr, "print the version, and that of LLVM", nullptr},
};

const size_t option_row_count = sizeof option_rows / sizeof *option_rows;
