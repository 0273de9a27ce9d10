// A list of replacements in a text, which follow its line endings and keep its comments.
#pragma once

#include "text/lexer.h"

struct patches {
    const char *start, *end; // the whole text
    GArray *list;
    GString *texts; // of all patches, one after the other
};

struct patches patches_new(const char *start, const char *end);
void patches_clear(struct patches *patches);

// Replaces a range by some strings, one after the other.
[[gnu::sentinel]] void patch(struct patches *patches, const char *start, const char *end, ...);
void patch_token(struct patches *patches, const struct token *token, const char *text);
// The same, unless another patch covers the token.
void patch_token_if_free(struct patches *patches, const struct token *token, const char *text);
// Replaces several tokens, but not the comments between them.
void patch_span(struct patches *patches, struct span span, const char *text);
// Erases the tokens from `start` to `end`, and their line if nothing else is on it.
void patch_erase(struct patches *patches, const char *start, const char *end);
// Adds a line after the one that ends with the tokens from `start` to `end`, indented like it.
void patch_line_after(struct patches *patches, const char *start, const char *end,
                      const char *text);
// The same, after an empty line.
void patch_paragraph_after(struct patches *patches, const char *start, const char *end,
                           const char *text);
// The line ending at `at`, or else the last one before it.
const char *line_ending(const struct patches *patches, const char *at);

// Appends to `pieces` the struct iovec that make up the patched range. They last until the
// patches change. False if two patches collide.
bool patches_apply(struct patches *patches, const char *start, const char *end, GArray *pieces);
// The pieces as one string, which may hold a NUL. The caller frees it.
char *join_pieces(const GArray *pieces, size_t *size);
// The patched range as one string, or null. The caller frees it.
char *patches_render(struct patches *patches, const char *start, const char *end);
