// The formats of findings. A report is a header, one fragment for each file, and a footer.
#pragma once

#include "ir/findings.h"

#define PROGRAM "amdgpu-fixup"

enum format { FORMAT_TEXT, FORMAT_JSON, FORMAT_SARIF, FORMAT_GITHUB };

struct style {
    enum format format;
    bool color;
    bool fixes_applied; // a fixed finding is history, not a fault of the input as it stays
};

// The input that findings are about. `text` is null for bitcode.
struct subject {
    const char *name;
    const char *text, *text_end;
};

bool is_json(enum format format);
void report_begin(GString *out, enum format format);
void report_finding(GString *fragment, struct style style, struct subject subject,
                    const struct finding *finding);
// What goes between two fragments that are not empty.
const char *report_separator(enum format format);
// Keeps the messages about a file for the footer, in the formats that programs read.
void report_notice(GString *notices, enum format format, const char *name, bool failed,
                   const char *messages);
void report_end(GString *out, enum format format, const GString *notices, bool all_files_done);

// A line about a file, or with a null name about the run, that is no finding.
[[gnu::format(printf, 6, 7)]]
void report_message(GString *out, bool color, const char *name, struct position position,
                    enum severity severity, const char *format, ...);
// The line that holds `at`, and a caret under it.
void report_excerpt(GString *out, bool color, struct subject subject, const char *at,
                    unsigned line);
// Relative to the working folder if it lies within it. Valid until the next call.
const char *short_path(const char *path);
// The part of an absolute path below a folder, or all of it if it lies elsewhere.
const char *path_within(const char *folder, const char *path);
