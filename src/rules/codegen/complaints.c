#include "rules/codegen/complaints.h"

#include <stdlib.h>

static void complaint_free(void *complaint) {
    g_free(((struct complaint *)complaint)->text);
    g_free(complaint);
}

GPtrArray *complaints_new(void) { return g_ptr_array_new_with_free_func(complaint_free); }

// The one that a message is about, not one that it merely mentions.
static int symbol_in(const char *text) {
    g_autoptr(GRegex) regex =
        g_regex_new("(?:function '?@?|: )" SYMBOL_PREFIX "(\\d+)", G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    g_autofree char *digits =
        text && g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : nullptr;
    return digits ? (int)strtol(digits, nullptr, 10) : -1;
}

// Leaves out the location, the symbol, and all of a node but its name: it has addresses in it.
static char *gist_of(const char *line) {
    static const char noise[] =
        "^.*?(error|ERROR|remark): (?:\\S+: (?=<stdin>))?"
        "('?<[a-z ]+>'?(:\\d+)*: )?(error: )?(" SYMBOL_PREFIX "\\d+: )?"
        "|(in|removing) function '?" SYMBOL_PREFIX "\\d+.*?(: |$)| at line \\d+"
        "|(?<=Cannot select: )\\w+: [^=]*= ([\\w:]*).*";
    g_autoptr(GRegex) pattern = g_regex_new(noise, G_REGEX_RAW, 0, nullptr);
    return g_strstrip(g_regex_replace(pattern, line, -1, 0, "\\8", 0, nullptr));
}

static enum complaint_kind kind_of_error(const char *line) {
    if (strstr(line, "<stdin>"))
        return COMPLAINT_UNREADABLE;
    return strstr(line, "local memory (") ? COMPLAINT_LDS : COMPLAINT_ERROR;
}

static void add(GPtrArray *complaints, enum complaint_kind kind, int symbol, const char *line) {
    struct complaint complaint = {kind, symbol, gist_of(line)};
    g_ptr_array_add(complaints, g_memdup2(&complaint, sizeof complaint));
}

GPtrArray *read_complaints(const char *messages, bool failed) {
    GPtrArray *complaints = complaints_new();
    g_auto(GStrv) lines = g_strsplit(messages, "\n", -1);
    const char *cause = nullptr;
    bool explained = false;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "remark: ") && strstr(*line, "removing function")) {
            add(complaints, COMPLAINT_REMOVAL, symbol_in(*line), *line);
        } else if (g_str_has_prefix(*line, "LLVM ERROR: ")) {
            cause = *line;
        } else if (failed && (g_str_has_prefix(*line, "error: ") || strstr(*line, ": error: "))) {
            add(complaints, kind_of_error(*line), symbol_in(*line), *line);
            explained = true;
        }
    }
    const char *dump = strstr(messages, "Stack dump:");
    if (failed && (cause || dump || !explained))
        add(complaints, COMPLAINT_CRASH, symbol_in(dump ? dump : cause),
            cause ? cause : "it fails without giving a cause");
    return complaints;
}

bool denies_processor(const char *messages, const char *cpu) {
    g_autofree char *denial = g_strdup_printf("'%s' is not a recognized processor", cpu);
    return strstr(messages, denial) != nullptr;
}
