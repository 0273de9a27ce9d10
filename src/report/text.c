// Diagnostics in GCC's form.
#include "report/formats.h"

#include <string.h>

// A generated line can be megabytes long.
static constexpr int MOST_BEFORE_CARET = 80;
static constexpr int MOST_AFTER_CARET = 160;
static constexpr int LONGEST_CHARACTER = 4;
static constexpr int LEAST_MARGIN = 5;

static void paint(GString *out, bool color, const char *code) {
    if (color)
        g_string_append_printf(out, "\033[%sm", code);
}

static void append_lead(GString *out, bool color, const char *name, struct position position,
                        enum severity severity, const char *label) {
    static const char *const colors[] = {"1;36", "1;35", "1;31"};
    paint(out, color, "1");
    append_location(out, name, position);
    g_string_append(out, ": ");
    paint(out, color, colors[severity]);
    g_string_append(out, label);
    g_string_append_c(out, ':');
    paint(out, color, "0");
    g_string_append_c(out, ' ');
}

void report_message(GString *out, bool color, const char *name, struct position position,
                    enum severity severity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    append_lead(out, color, name ? name : PROGRAM, position, severity, severity_name(severity));
    append_printable(out, message, strlen(message));
    g_string_append_c(out, '\n');
}

static bool ends_line(char c) { return c == '\n' || c == '\r'; }

static void append_code(GString *out, const char *start, const char *end) {
    for (const char *tab; (tab = memchr(start, '\t', end - start)); start = tab + 1) {
        append_printable(out, start, tab - start);
        g_string_append_c(out, ' ');
    }
    append_printable(out, start, end - start);
}

static bool continues_character(char c) { return (c & 0xC0) == 0x80; }

static int width_on_screen(const char *text) {
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        width +=
            character < 0x80 ? 1 : !g_unichar_iszerowidth(character) + g_unichar_iswide(character);
    }
    return width;
}

static void append_spaces(GString *out, size_t count) {
    while (count--)
        g_string_append_c(out, ' ');
}

void report_excerpt(GString *out, bool color, struct subject subject, const char *at,
                    unsigned line) {
    const char *start = at;
    while (start > subject.text && !ends_line(start[-1]) && at - start < MOST_BEFORE_CARET)
        start--;
    const char *end = at;
    while (end < subject.text_end && !ends_line(*end) && end - at < MOST_AFTER_CARET)
        end++;
    while (at - start > MOST_BEFORE_CARET - LONGEST_CHARACTER && continues_character(*start))
        start++;
    while (end < subject.text_end && end - at > MOST_AFTER_CARET - LONGEST_CHARACTER &&
           continues_character(*end))
        end--;

    size_t margin = 1;
    for (unsigned rest = line; rest >= 10; rest /= 10)
        margin++;
    append_spaces(out, MAX(margin, LEAST_MARGIN) - margin);
    append_number(out, line);
    g_string_append(out, " | ");
    size_t code_start = out->len;
    g_string_append(out, start > subject.text && !ends_line(start[-1]) ? "..." : "");
    append_code(out, start, at);
    int indent = width_on_screen(out->str + code_start);
    append_code(out, at, end);
    g_string_append(out, end < subject.text_end && !ends_line(*end) ? "...\n" : "\n");
    append_spaces(out, MAX(margin, LEAST_MARGIN));
    g_string_append(out, " | ");
    append_spaces(out, indent);
    paint(out, color, "1;32");
    g_string_append_c(out, '^');
    paint(out, color, "0");
    g_string_append_c(out, '\n');
}

void text_finding(GString *out, struct style style, struct subject subject,
                  const struct finding *finding) {
    append_lead(out, style.color, subject.name, finding->start, shown_severity(style, finding),
                shown_label(style, finding));
    g_autofree char *message = full_message(style, finding);
    append_printable(out, message, strlen(message));
    append_all(out, " [", finding->rule, "]\n", nullptr);
    if (finding->text)
        report_excerpt(out, style.color, subject, finding->text, finding->start.line);
}
