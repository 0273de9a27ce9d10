// Mutates by tokens and lines, since few texts with a random byte in them still parse.
#include "fuzz.h"

#include "text/lexer.h"

#include <string.h>

#define PICK(random, array) (array)[g_rand_int_range(random, 0, G_N_ELEMENTS(array))]

static const struct token *any_token(GRand *random, const GArray *tokens) {
    return &g_array_index(tokens, struct token, g_rand_int_range(random, 1, (int)tokens->len - 1));
}

static const struct token *token_like(GRand *random, const GArray *tokens, enum token_kind kind) {
    const struct token *token = any_token(random, tokens);
    for (unsigned tries = 0; token->kind != kind && tries < 100; tries++)
        token = any_token(random, tokens);
    return token;
}

static GString *with(const GString *text, const char *start, const char *end, const char *fresh) {
    GString *result = g_string_new_len(text->str, start - text->str);
    g_string_append(result, fresh);
    return g_string_append_len(result, end, text->str + text->len - end);
}

// Gives all of a name's mentions, its label too, a new name.
static GString *renamed(GRand *random, const GString *text, const GArray *tokens) {
    static const char *const names[] = {"0",  "1", "2",       "3",     "7",        "40",   "\"1\"",
                                        "to", "x", "private", "-$._1", "\"a; }\"", "\"\"", "T"};
    const char *name = PICK(random, names);
    const struct token *chosen =
        token_like(random, tokens, g_rand_int_range(random, 0, 4) ? TOKEN_LOCAL : TOKEN_GLOBAL);
    g_autofree char *old = token_key(chosen);
    GString *result = g_string_new(nullptr);
    const char *done = text->str;
    for (const struct token *token = &g_array_index(tokens, struct token, 1);
         token->kind != TOKEN_END; token++) {
        bool label = token->kind == TOKEN_LABEL;
        g_autofree char *key = label || token->kind == chosen->kind ? token_key(token) : nullptr;
        if (g_strcmp0(key, old) != 0)
            continue;
        g_string_append_len(result, done, token->start + !label - done);
        g_string_append(result, name);
        done = token->end - label;
    }
    return g_string_append_len(result, done, text->str + text->len - done);
}

static GString *with_line_moved(GRand *random, const GString *text) {
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    int count = MAX((int)g_strv_length(lines), 1);
    int from = g_rand_int_range(random, 0, count);
    int to = g_rand_boolean(random) ? g_rand_int_range(random, 0, count + 4) : from + 2;
    bool stays = g_rand_boolean(random);
    GString *result = g_string_new(nullptr);
    for (int i = 0; lines[i]; i++) {
        if (i == to)
            g_string_append_printf(result, "%s\n", lines[from]);
        if (i != from || stays)
            g_string_append_printf(result, "%s%s", lines[i], lines[i + 1] ? "\n" : "");
    }
    return result;
}

static GString *mutated(GRand *random, const GString *text, const GArray *tokens) {
    static const char *const gaps[] = {
        "", " ", "\n", "\r\n", "\r", "\t\t", " ; } \" %0\n", "/* ; #0 */", ";\r\n", "\n\n  "};
    const struct token *token = any_token(random, tokens);
    const struct token *other = token_like(random, tokens, token->kind);
    g_autofree char *spelt = g_strndup(other->start, other->end - other->start);
    switch (g_rand_int_range(random, 0, 8)) {
    case 0:
        return renamed(random, text, tokens);
    case 1:
    case 2:
        return with_line_moved(random, text);
    case 3:
        return with(text, token->start, token->end, spelt);
    case 4: // takes away a word, or the `%x =` of an instruction
        token = token_like(random, tokens, g_rand_boolean(random) ? TOKEN_LOCAL : token->kind);
        return with(text, token->start, token[token_is(token + 1, "=")].end, "");
    default:
        return with(text, token->end, token[1].start, PICK(random, gaps));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit, unsigned seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    g_autoptr(GArray) tokens = tokenize(text->str, text->str + text->len);
    if (tokens->len < 3 || !g_rand_int_range(random, 0, 6))
        return LLVMFuzzerMutate(data, size, limit);
    g_autoptr(GString) result = mutated(random, text, tokens);
    if (result->len > limit)
        return size;
    memcpy(data, result->str, result->len);
    return result->len;
}
