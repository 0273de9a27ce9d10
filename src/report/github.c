// GitHub Actions' workflow commands, escaped as its runner unescapes them.
#include "report/formats.h"

#include <string.h>

static void append_escaped(GString *out, const char *text, const char *special) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at;) {
        size_t plain = strcspn(at, special);
        g_string_append_len(out, at, (gssize)plain);
        at += plain;
        if (*at)
            g_string_append_printf(out, "%%%02X", *at++);
    }
}

void github_finding(GString *out, struct style style, struct subject subject,
                    const struct finding *finding) {
    static const char *const levels[] = {"notice", "warning", "error"};
    // Bitcode has no lines to annotate, but its source may.
    bool in_source = !subject.text && finding->source_file;
    g_autofree char *path = short_path(in_source ? finding->source_file : subject.name);
    struct position start = in_source ? finding->source : finding->start;

    g_string_append_printf(out, "::%s file=", levels[shown_severity(style, finding)]);
    append_escaped(out, path, "%\r\n:,");
    if (start.line)
        g_string_append_printf(out, ",line=%u,endLine=%u", start.line, start.line);
    if (start.line && start.column)
        g_string_append_printf(out, ",col=%u", start.column);
    if (finding->end.line && finding->end.line == start.line)
        g_string_append_printf(out, ",endColumn=%u", finding->end.column);
    g_string_append_printf(out, ",title=" PROGRAM " (%s)::", finding->rule);

    // The plain log shows only the message, so that has the location too.
    g_autoptr(GString) message = g_string_new(NULL);
    g_autofree char *text = full_message(finding);
    append_location(message, subject.name, finding->start);
    g_string_append_printf(message, ": %s [%s]", text, finding->rule);
    append_escaped(out, message->str, "%\r\n");
    g_string_append_c(out, '\n');
}
