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

enum severity shown_severity(struct style style, const struct finding *finding);
// The message, led by its function and followed by its place in the source. The caller frees it.
char *full_message(const struct finding *finding);
// Appends text with control characters and invalid UTF-8 as \xNN.
void append_printable(GString *out, const char *text, size_t length);
// Appends "name:line:column", without the parts that are unknown.
void append_location(GString *out, const char *name, struct position position);
