// What the user asked for, and what came of one file.
#pragma once

#include "report/report.h"
#include "rules/rules.h"

enum status { STATUS_CLEAN, STATUS_FOUND, STATUS_FAILED };
enum action { ACTION_REWRITE, ACTION_CHECK, ACTION_DIFF };
enum form { FORM_AS_INPUT, FORM_TEXT, FORM_BITCODE };

struct request {
    struct settings settings;
    bool selected[RULE_COUNT];
    enum action action;
    enum form form;
    struct style style;
    bool color_messages;
    GPtrArray *files; // "-" is standard input
    const char *stdin_name, *output, *output_folder, *llc;
    bool in_place, force, reprint, verify_each, stats, quiet;
    unsigned jobs;
};

struct outcome {
    enum status status;
    bool tainted; // after a crash, damaged bitcode or a large file, the process should take no
                  // other file
    struct tally tallies[RULE_COUNT];
    GString *findings, *messages, *diff;
};
