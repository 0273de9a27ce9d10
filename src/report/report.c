#include "report/formats.h"

#include "text/lexer.h"

#include <string.h>

bool is_json(enum format format) { return format == FORMAT_JSON || format == FORMAT_SARIF; }

const char *report_separator(enum format format) { return is_json(format) ? "," : ""; }

void report_begin(GString *out, enum format format) {
    if (format == FORMAT_JSON)
        g_string_append(out, "{\"version\": 1, \"findings\": [");
    else if (format == FORMAT_SARIF)
        sarif_begin(out);
}

void report_finding(GString *fragment, struct style style, struct subject subject,
                    const struct finding *finding) {
    static void (*const writers[])(GString *, struct style, struct subject,
                                   const struct finding *) = {text_finding, json_finding,
                                                              sarif_finding, github_finding};
    if (fragment->len)
        g_string_append(fragment, report_separator(style.format));
    writers[style.format](fragment, style, subject, finding);
}

void report_notice(GString *notices, enum format format, const char *name, bool failed,
                   const char *messages) {
    g_autofree char *text = g_strchomp(g_strdup(messages));
    if (notices->len)
        g_string_append(notices, report_separator(format));
    if (is_json(format))
        (format == FORMAT_JSON ? json_notice : sarif_notice)(notices, name, failed, text);
    else if (format == FORMAT_GITHUB && failed)
        github_failure(notices, name, text);
}

void report_end(GString *out, enum format format, const GString *notices, bool all_files_done) {
    const char *done = all_files_done ? "true" : "false";
    if (format == FORMAT_JSON)
        g_string_append_printf(out, "\n], \"messages\": [%s\n], \"complete\": %s}\n", notices->str,
                               done);
    else if (format == FORMAT_SARIF)
        g_string_append_printf(out,
                               "\n], \"invocations\": [{\"toolExecutionNotifications\": [%s\n], "
                               "\"executionSuccessful\": %s}]}]}\n",
                               notices->str, done);
    else
        g_string_append(out, notices->str);
}

struct anchor anchor_of(struct subject subject, const struct finding *finding) {
    // Bitcode has no lines to show, but its source may.
    if (!subject.text && finding->source_file)
        return (struct anchor){finding->source_file, .start = finding->source};
    return (struct anchor){subject.name, finding->start, finding->end};
}

enum severity shown_severity(struct style style, const struct finding *finding) {
    if (!finding->fixed || !style.fixes_applied)
        return finding->severity;
    return finding->announced ? SEVERITY_WARNING : SEVERITY_NOTE;
}

const char *shown_label(struct style style, const struct finding *finding) {
    bool done = finding->fixed && style.fixes_applied && !finding->announced;
    return done || finding->remark ? "remark" : severity_name(shown_severity(style, finding));
}

char *full_message(struct style style, const struct finding *finding) {
    constexpr int USUAL_LENGTH = 255;
    GString *text = g_string_sized_new(USUAL_LENGTH);
    if (finding->function)
        append_all(text, "in function '", finding->function, "': ", nullptr);
    g_string_append(text, finding->message);
    if (finding->source_file) {
        g_string_append(text, " (from ");
        append_location(text, finding->source_file, finding->source);
        g_string_append_c(text, ')');
    }
    if (finding->fixed)
        g_string_append(text, style.fixes_applied ? " (fixed)" : " (fixable)");
    return g_string_free(text, false);
}

void append_printable(GString *out, const char *text, size_t length) {
    for (const char *end = text + length; text < end;) {
        const char *plain = text;
        while (text < end && *text >= ' ' && *text <= '~')
            text++;
        g_string_append_len(out, plain, text - plain);
        if (text == end)
            return;
        gunichar character = g_utf8_get_char_validated(text, end - text);
        bool printable = g_unichar_validate(character) && !g_unichar_iscntrl(character);
        const char *next = printable ? g_utf8_next_char(text) : text + 1;
        if (printable)
            g_string_append_len(out, text, next - text);
        else
            g_string_append_printf(out, "\\x%02X", (unsigned char)*text);
        text = next;
    }
}

void append_all(GString *out, ...) {
    va_list texts;
    va_start(texts, out);
    for (const char *text; (text = va_arg(texts, const char *));)
        g_string_append(out, text);
    va_end(texts);
}

void append_number(GString *out, unsigned number) {
    char buffer[NUMBER_SIZE];
    g_string_append(out, write_digits(buffer, number));
}

void append_location(GString *out, const char *name, struct position position) {
    append_printable(out, name, strlen(name));
    if (position.line)
        append_number(g_string_append_c(out, ':'), position.line);
    if (position.line && position.column)
        append_number(g_string_append_c(out, ':'), position.column);
}

const char *path_within(const char *folder, const char *path) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

const char *short_path(const char *path) {
    // This takes longer than all else about a finding, and the next one is likely of the same file.
    static char *folder;
    static char *asked;
    static char *answer;
    if (g_strcmp0(asked, path) != 0) {
        folder = folder ? folder : g_get_current_dir();
        g_autofree char *full = g_canonicalize_filename(path, folder);
        const char *below = path_within(folder, full);
        g_free(asked);
        g_free(answer);
        asked = g_strdup(path);
        answer = g_strdup(below == full ? path : below);
    }
    return answer;
}
