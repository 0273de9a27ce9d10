#include "rules/codegen/complaints.h"

#include <stdlib.h>

static void complaint_free(void *complaint) {
    g_free(((struct complaint *)complaint)->text);
    g_free(complaint);
}

static int number_after(const char *text, const char *lead) {
    const char *at = text ? strstr(text, lead) : NULL;
    return at ? (int)strtol(at + strlen(lead), NULL, 10) : -1;
}

// Inline assembly has a line, which is its function's number plus one.
static int symbol_in(const char *text) {
    int line = MAX(number_after(text, "!srcloc = "), number_after(text, " at line "));
    return line > 0 ? line - 1 : number_after(text, SYMBOL_PREFIX);
}

// Leaves out the location, the symbol, and the dump of a node, which has addresses in it.
static char *gist_of(const char *line) {
    static const char noise[] =
        "^.*?(error|ERROR|remark): (<[a-z ]+>(:\\d+)*: )?(error: )?"
        "|(in function|removing function)? ?'?" SYMBOL_PREFIX "\\d+.*?(: |$)"
        "|(?<=Cannot select):.*| at line \\d+";
    g_autoptr(GRegex) pattern = g_regex_new(noise, G_REGEX_RAW, 0, NULL);
    return g_strstrip(g_regex_replace_literal(pattern, line, -1, 0, "", 0, NULL));
}

static void add(GPtrArray *complaints, enum complaint_kind kind, int symbol, const char *line) {
    struct complaint complaint = {kind, symbol, gist_of(line)};
    g_ptr_array_add(complaints, g_memdup2(&complaint, sizeof complaint));
}

GPtrArray *read_complaints(const char *messages, bool failed) {
    GPtrArray *complaints = g_ptr_array_new_with_free_func(complaint_free);
    g_auto(GStrv) lines = g_strsplit(messages, "\n", -1);
    const char *cause = NULL;
    bool explained = false;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "remark: ") && strstr(*line, "removing function")) {
            add(complaints, COMPLAINT_REMOVAL, symbol_in(*line), *line);
        } else if (g_str_has_prefix(*line, "LLVM ERROR: ")) {
            cause = *line;
        } else if (complaints->len && g_str_has_prefix(*line, "note: !srcloc")) {
            struct complaint *last = complaints->pdata[complaints->len - 1];
            last->symbol = last->symbol < 0 ? symbol_in(*line) : last->symbol;
        } else if (failed && (g_str_has_prefix(*line, "error: ") || strstr(*line, ": error: "))) {
            add(complaints, strstr(*line, "local memory (") ? COMPLAINT_LDS : COMPLAINT_ERROR,
                symbol_in(*line), *line);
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
    return strstr(messages, denial) != NULL;
}
