// What each format's file gives to report.c.
#pragma once

#include "report/report.h"

void text_finding(GString *out, struct style style, struct subject subject,
                  const struct finding *finding);
void github_finding(GString *out, struct style style, struct subject subject,
                    const struct finding *finding);
void json_finding(GString *out, struct style style, struct subject subject,
                  const struct finding *finding);
void sarif_finding(GString *out, struct style style, struct subject subject,
                   const struct finding *finding);
void sarif_begin(GString *out);

void github_failure(GString *out, const char *name, const char *text);
void json_notice(GString *out, const char *name, bool failed, const char *text);
void sarif_notice(GString *out, const char *name, bool failed, const char *text);

// Where a viewer should show a finding.
struct anchor {
    const char *file;
    struct position start, end;
};
struct anchor anchor_of(struct subject subject, const struct finding *finding);
enum severity shown_severity(struct style style, const struct finding *finding);
// The severity's name, or "remark" for what is no fault of the result.
const char *shown_label(struct style style, const struct finding *finding);
// The message with its function, its place in the source and its fix. The caller frees it.
char *full_message(struct style style, const struct finding *finding);
// Appends text with control characters and invalid UTF-8 as \xNN.
void append_printable(GString *out, const char *text, size_t length);
// These two are several times as fast as printf.
[[gnu::sentinel]] void append_all(GString *out, ...);
void append_number(GString *out, unsigned number);
// Appends "name:line:column", without the parts that are unknown.
void append_location(GString *out, const char *name, struct position position);
