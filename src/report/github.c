// GitHub Actions' workflow commands, escaped as its runner unescapes them.
#include "report/formats.h"

#include <string.h>

static void append_escaped(GString *out, const char *text, const char *special) {
    for (const char *at = text; *at;) {
        size_t plain = strcspn(at, special);
        append_printable(out, at, plain);
        at += plain;
        if (*at)
            g_string_append_printf(out, "%%%02X", *at++);
    }
}

static void append_property(GString *out, const char *lead, unsigned number) {
    append_number(g_string_append(out, lead), number);
}

static void append_command(GString *out, enum severity severity, struct anchor anchor,
                           const char *title, const char *message) {
    static const char *const levels[] = {"notice", "warning", "error"};
    append_all(out, "::", levels[severity], " file=", nullptr);
    append_escaped(out, short_path(anchor.file), "%\r\n:,");
    if (anchor.start.line) {
        append_property(out, ",line=", anchor.start.line);
        append_property(out, ",endLine=", anchor.start.line);
    }
    if (anchor.start.line && anchor.start.column)
        append_property(out, ",col=", anchor.start.column);
    if (anchor.end.line && anchor.end.line == anchor.start.line)
        append_property(out, ",endColumn=", anchor.end.column);
    append_all(out, ",title=", title, "::", nullptr);
    append_escaped(out, message, "%\r\n");
    g_string_append_c(out, '\n');
}

void github_finding(GString *out, struct style style, struct subject subject,
                    const struct finding *finding) {
    // The plain log shows only the message, so that has the location too.
    g_autofree char *text = full_message(style, finding);
    g_autoptr(GString) message = g_string_sized_new(2 * strlen(text));
    append_location(message, subject.name, finding->start);
    append_all(message, ": ", text, " [", finding->rule, "]", nullptr);
    g_autofree char *title = g_strconcat(PROGRAM " (", finding->rule, ")", nullptr);
    append_command(out, shown_severity(style, finding), anchor_of(subject, finding), title,
                   message->str);
}

void github_failure(GString *out, const char *name, const char *text) {
    append_command(out, SEVERITY_ERROR, (struct anchor){.file = name}, PROGRAM, text);
}
