#include "text/patches.h"

#include <string.h>
#include <sys/uio.h>

struct patch {
    const char *start, *end;
    size_t offset, length; // of its text
    bool yields;
};

// Growing from nothing would take longer than all else about a small clone.
static constexpr int USUAL_PATCHES = 16;
static constexpr int USUAL_TEXT = 256;

struct patches patches_new(const char *start, const char *end) {
    return (struct patches){start, end,
                            g_array_sized_new(false, false, sizeof(struct patch), USUAL_PATCHES),
                            g_string_sized_new(USUAL_TEXT)};
}

void patches_clear(struct patches *patches) {
    g_array_unref(patches->list);
    g_string_free(patches->texts, true);
}

static struct patch *add(struct patches *patches, const char *start, const char *end) {
    GArray *list = patches->list;
    g_array_append_vals(list, &(struct patch){start, end, .offset = patches->texts->len}, 1);
    return &g_array_index(list, struct patch, list->len - 1);
}

static void extend(struct patches *patches, struct patch *last, const char *text) {
    if (*text)
        last->length = g_string_append(patches->texts, text)->len - last->offset;
}

void patch(struct patches *patches, const char *start, const char *end, ...) {
    struct patch *added = add(patches, start, end);
    va_list texts;
    va_start(texts, end);
    for (const char *text; (text = va_arg(texts, const char *));)
        extend(patches, added, text);
    va_end(texts);
}

void patch_token(struct patches *patches, const struct token *token, const char *text) {
    extend(patches, add(patches, token->start, token->end), text);
}

void patch_token_if_free(struct patches *patches, const struct token *token, const char *text) {
    struct patch *added = add(patches, token->start, token->end);
    added->yields = true;
    extend(patches, added, text);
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
        add(patches, next_line ? before : start, next_line ? next_line : after);
    else
        add(patches, next_line || after > end ? before : start, end);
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
        add_piece(pieces, patches->texts->str + patch->offset, patch->length);
        start = MAX(start, patch->end);
    }
    add_piece(pieces, start, MAX(start, end) - start);
    return true;
}

char *join_pieces(const GArray *pieces, size_t *size) {
    const struct iovec *all = (const struct iovec *)pieces->data;
    *size = 0;
    for (unsigned i = 0; i < pieces->len; i++)
        *size += all[i].iov_len;
    char *text = g_malloc(*size + 1);
    char *at = text;
    for (unsigned i = 0; i < pieces->len; i++)
        at = mempcpy(at, all[i].iov_base, all[i].iov_len);
    *at = '\0';
    return text;
}

char *patches_render(struct patches *patches, const char *start, const char *end) {
    g_autoptr(GArray) pieces =
        g_array_sized_new(false, false, sizeof(struct iovec), 2 * patches->list->len + 1);
    if (!patches_apply(patches, start, end, pieces))
        return nullptr;
    size_t size;
    g_autofree char *text = join_pieces(pieces, &size);
    // A NUL byte is space to the parser, but would cut the string short.
    return strlen(text) == size ? g_steal_pointer(&text) : nullptr;
}
