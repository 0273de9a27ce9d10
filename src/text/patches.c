#include "text/patches.h"

#include <string.h>
#include <sys/uio.h>

struct patch {
    const char *start, *end, *text;
    bool yields;
};

// Growing from nothing would take longer than all else about a small clone.
static constexpr int USUAL_PATCHES = 16;
static constexpr int USUAL_TEXT = 256;

struct patches patches_new(const char *start, const char *end) {
    return (struct patches){start, end,
                            g_array_sized_new(false, false, sizeof(struct patch), USUAL_PATCHES),
                            g_string_chunk_new(USUAL_TEXT), g_string_sized_new(USUAL_TEXT)};
}

void patches_clear(struct patches *patches) {
    g_array_unref(patches->list);
    g_string_chunk_free(patches->texts);
    g_string_free(patches->scratch, true);
}

static void add(struct patches *patches, struct patch patch) {
    patch.text = g_string_chunk_insert(patches->texts, patch.text);
    g_array_append_val(patches->list, patch);
}

void patch(struct patches *patches, const char *start, const char *end, ...) {
    va_list texts;
    va_start(texts, end);
    g_string_truncate(patches->scratch, 0);
    for (const char *text; (text = va_arg(texts, const char *));)
        g_string_append(patches->scratch, text);
    va_end(texts);
    add(patches, (struct patch){start, end, patches->scratch->str, false});
}

void patch_token(struct patches *patches, const struct token *token, const char *text) {
    add(patches, (struct patch){token->start, token->end, text, false});
}

void patch_token_if_free(struct patches *patches, const struct token *token, const char *text) {
    add(patches, (struct patch){token->start, token->end, text, true});
}

void patch_span(struct patches *patches, struct span span, const char *text) {
    patch_token(patches, span.first, text);
    if (span.last > span.first)
        patch_erase(patches, span.first[1].start, span.last->end);
}

static bool is_blank(char c) { return c == ' ' || c == '\t'; }

static const char *blanks_before(const struct patches *patches, const char *at) {
    while (at > patches->start && is_blank(at[-1]))
        at--;
    return at;
}

static const char *blanks_after(const char *at) { return at + strspn(at, " \t"); }

// Where the next line starts, if a line ends at `at`; else null.
static const char *past_line_end(const struct patches *patches, const char *at) {
    if (*at == '\r' || *at == '\n')
        return at + (at[0] == '\r' && at[1] == '\n' ? 2 : 1);
    return at == patches->end ? at : nullptr;
}

const char *line_ending(const struct patches *patches, const char *at) {
    while (at > patches->start && *at != '\r' && *at != '\n')
        at--;
    if (*at == '\r')
        return at[1] == '\n' ? "\r\n" : "\r";
    return *at == '\n' && at > patches->start && at[-1] == '\r' ? "\r\n" : "\n";
}

static void erase_with_space(struct patches *patches, const char *start, const char *end) {
    const char *before = blanks_before(patches, start);
    const char *after = blanks_after(end);
    const char *next_line = past_line_end(patches, after);
    if (before == patches->start || before[-1] == '\n' || before[-1] == '\r')
        add(patches, next_line ? (struct patch){before, next_line, "", false}
                               : (struct patch){start, after, "", false});
    else
        add(patches, (struct patch){next_line || after > end ? before : start, end, "", false});
}

static bool holds_comment(const char *gap, const char *end) {
    while (gap < end && *gap != ';' && *gap != '/')
        gap++;
    return gap < end;
}

void patch_erase(struct patches *patches, const char *start, const char *end) {
    struct lexer lexer = {start, end, 0};
    for (const char *gap = start; gap < end; gap = lexer.at) {
        const char *next = next_token(&lexer).start;
        if (holds_comment(gap, next)) {
            erase_with_space(patches, start, gap);
            start = next;
        }
    }
    erase_with_space(patches, start, end);
}

static void add_line(struct patches *patches, const char *start, const char *end, bool apart,
                     const char *text) {
    const char *rest = blanks_after(end);
    rest = *rest == ';' ? comment_end(rest, patches->end) : rest;
    const char *next_line = past_line_end(patches, rest);
    if (!next_line) {
        patch(patches, end, end, " ", text, rest == end ? " " : "", nullptr);
        return;
    }
    while (start > patches->start && start[-1] != '\n' && start[-1] != '\r')
        start--;
    g_autofree char *indent = g_strndup(start, blanks_after(start) - start);
    const char *ending = line_ending(patches, rest);
    const char *gap = apart ? ending : "";
    if (next_line == rest) // the last line, with no ending of its own
        patch(patches, rest, rest, ending, gap, indent, text, nullptr);
    else
        patch(patches, next_line, next_line, gap, indent, text, ending, nullptr);
}

void patch_line_after(struct patches *patches, const char *start, const char *end,
                      const char *text) {
    add_line(patches, start, end, false, text);
}

void patch_paragraph_after(struct patches *patches, const char *start, const char *end,
                           const char *text) {
    add_line(patches, start, end, true, text);
}

static int rank(const struct patch *patch) {
    return patch->start == patch->end ? 0 : 1 + patch->yields;
}

static int in_text_order(const void *a, const void *b) {
    const struct patch *first = a;
    const struct patch *second = b;
    if (first->start != second->start)
        return first->start < second->start ? -1 : 1;
    return rank(first) - rank(second);
}

// Pieces meet between tokens. `%1to` is two, which must stay two whatever replaces the first.
static void add_piece(GArray *pieces, const char *start, size_t length) {
    if (!length)
        return;
    struct iovec last =
        pieces->len ? g_array_index(pieces, struct iovec, pieces->len - 1) : (struct iovec){" ", 1};
    if (is_name_character(*start) && is_name_character(((char *)last.iov_base)[last.iov_len - 1]))
        g_array_append_vals(pieces, &(struct iovec){" ", 1}, 1);
    g_array_append_vals(pieces, &(struct iovec){(void *)start, length}, 1);
}

bool patches_apply(struct patches *patches, const char *start, const char *end, GArray *pieces) {
    g_array_sort(patches->list, in_text_order); // stable
    for (unsigned i = 0; i < patches->list->len; i++) {
        const struct patch *patch = &g_array_index(patches->list, struct patch, i);
        if (patch->start < start && patch->yields)
            continue;
        // Neighbouring patches may both claim the space between them.
        for (const char *shared = patch->start; shared < MIN(start, patch->end); shared++)
            if (!g_ascii_isspace(*shared))
                return false;
        add_piece(pieces, start, MAX(start, patch->start) - start);
        add_piece(pieces, patch->text, strlen(patch->text));
        start = MAX(start, patch->end);
    }
    add_piece(pieces, start, MAX(start, end) - start);
    return true;
}

char *patches_render(struct patches *patches, const char *start, const char *end) {
    g_autoptr(GArray) pieces =
        g_array_sized_new(false, false, sizeof(struct iovec), 2 * patches->list->len + 1);
    if (!patches_apply(patches, start, end, pieces))
        return nullptr;
    GString *text = g_string_sized_new(end - start + USUAL_TEXT);
    for (unsigned i = 0; i < pieces->len; i++) {
        struct iovec piece = g_array_index(pieces, struct iovec, i);
        g_string_append_len(text, piece.iov_base, (gssize)piece.iov_len);
    }
    // A NUL byte is space to the parser, but would cut the string short.
    bool whole = strlen(text->str) == text->len;
    return g_string_free(text, !whole);
}
