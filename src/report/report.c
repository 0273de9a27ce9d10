#include "report/formats.h"

#include <string.h>

static bool is_json(enum format format) { return format == FORMAT_JSON || format == FORMAT_SARIF; }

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

void report_end(GString *out, enum format format, bool all_files_done) {
    const char *done = all_files_done ? "true" : "false";
    if (format == FORMAT_JSON)
        g_string_append_printf(out, "\n], \"complete\": %s}\n", done);
    else if (format == FORMAT_SARIF)
        g_string_append_printf(out, "\n], \"invocations\": [{\"executionSuccessful\": %s}]}]}\n",
                               done);
}

enum severity shown_severity(struct style style, const struct finding *finding) {
    if (!finding->fixed || !style.fixes_applied)
        return finding->severity;
    return finding->announced ? SEVERITY_WARNING : SEVERITY_NOTE;
}

char *full_message(const struct finding *finding) {
    GString *text = g_string_new(NULL);
    if (finding->function) {
        g_string_append(text, "in function '");
        g_string_append(text, finding->function);
        g_string_append(text, "': ");
    }
    g_string_append(text, finding->message);
    if (finding->source_file) {
        g_string_append(text, " (from ");
        append_location(text, finding->source_file, finding->source);
        g_string_append_c(text, ')');
    }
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

void append_location(GString *out, const char *name, struct position position) {
    append_printable(out, name, strlen(name));
    if (position.line && position.column)
        g_string_append_printf(out, ":%u:%u", position.line, position.column);
    else if (position.line)
        g_string_append_printf(out, ":%u", position.line);
}

char *short_path(const char *path) {
    if (!g_path_is_absolute(path)) {
        while (g_str_has_prefix(path, "./"))
            path += 1 + strspn(path + 1, "/");
        return g_strdup(path);
    }
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *full = g_canonicalize_filename(path, folder);
    size_t length = strlen(folder);
    return g_strdup(g_str_has_prefix(full, folder) && full[length] == '/' ? full + length + 1
                                                                          : path);
}
