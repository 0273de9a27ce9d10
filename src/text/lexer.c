#include "text/lexer.h"

#include <string.h>

enum role : unsigned char { ROLE_OTHER, ROLE_NAME, ROLE_SPACE, ROLE_COMMENT };

static const enum role roles[256] = {
    ['0' ... '9'] = ROLE_NAME, ['A' ... 'Z'] = ROLE_NAME, ['a' ... 'z'] = ROLE_NAME,
    ['-'] = ROLE_NAME,         ['$'] = ROLE_NAME,         ['.'] = ROLE_NAME,
    ['_'] = ROLE_NAME,         [' '] = ROLE_SPACE,        ['\n'] = ROLE_SPACE,
    ['\t'] = ROLE_SPACE,       ['\r'] = ROLE_SPACE,       ['\0'] = ROLE_SPACE,
    [';'] = ROLE_COMMENT,      ['/'] = ROLE_COMMENT,
};

static enum role role_of(char c) { return roles[(unsigned char)c]; }

bool is_name_character(char c) { return role_of(c) == ROLE_NAME; }

static const char *skip_name(const char *at) {
    while (is_name_character(*at))
        at++;
    return at;
}

static const char *skip_digits(const char *at) {
    while (g_ascii_isdigit(*at))
        at++;
    return at;
}

// A string has no escape for its quote.
static const char *skip_string(const char *at, const char *end) {
    const char *quote = memchr(at + 1, '"', end - at - 1);
    return quote ? quote + 1 : end;
}

const char *comment_end(const char *at, const char *end) {
    if (at[0] == '/' && at[1] == '*') {
        // LLVM's lexer skips whatever follows a star, so `**/` does not close the comment.
        for (at += 2; at < end; at += *at == '*' ? 2 : 1)
            if (at[0] == '*' && at[1] == '/')
                return at + 2;
        return end;
    }
    if (*at == ';')
        while ((at += strcspn(at, "\r\n")) < end && !*at)
            at++;
    return MIN(at, end);
}

static inline const char *skip_space(const char *at, const char *end) {
    for (;;) {
        while (at < end && role_of(*at) == ROLE_SPACE)
            at++;
        const char *after = role_of(*at) == ROLE_COMMENT ? comment_end(at, end) : at;
        if (after <= at)
            return at;
        at = after;
    }
}

static const char *skip_number(const char *at) {
    if (at[0] == '0' && at[1] == 'x') {
        at += at[2] && strchr("KLMHR", at[2]) ? 3 : 2;
        while (g_ascii_isxdigit(*at))
            at++;
        return at;
    }
    at = skip_digits(at + 1);
    if (*at != '.')
        return at;
    at = skip_digits(at + 1);
    bool signed_exponent = *at && (at[1] == '-' || at[1] == '+') && g_ascii_isdigit(at[2]);
    if ((*at == 'e' || *at == 'E') && (g_ascii_isdigit(at[1]) || signed_exponent))
        at = skip_digits(at + 2);
    return at;
}

static const char *skip_word(const char *at) {
    if (g_ascii_isdigit(*at) || *at == '-' || *at == '+')
        return skip_number(at);
    if (*at == 'i' && g_ascii_isdigit(at[1]))
        return skip_digits(at + 1);
    if (at[0] == 'c' && at[1] == 'c' && g_ascii_isdigit(at[2]))
        return at + 2;
    if (*at == '.')
        return at + strspn(at, ".");
    while (g_ascii_isalnum(*at) || *at == '_')
        at++;
    return at;
}

static const char *skip_identifier(const char *at, const char *end) {
    if (*at == '"')
        return skip_string(at, end);
    return g_ascii_isdigit(*at) ? skip_digits(at) : skip_name(at);
}

static enum token_kind lex_metadata(const char **at, const char *end) {
    const char *next = skip_space(*at + 1, end);
    if (next < end && g_ascii_isdigit(*next)) {
        *at = skip_digits(next);
        return TOKEN_METADATA;
    }
    const char *name = ++*at;
    while (is_name_character(**at) || **at == '\\')
        ++*at;
    return *at > name ? TOKEN_METADATA : TOKEN_PUNCTUATION;
}

static enum token_kind lex(const char **at, const char *end) {
    const char *start = *at;
    const char *label_end = *start == '"' ? skip_string(start, end) : skip_name(start);
    if (label_end > start && *label_end == ':') {
        *at = label_end + 1;
        return TOKEN_LABEL;
    }
    switch (*start) {
    case '"':
        *at = label_end;
        return TOKEN_STRING;
    case '%':
    case '@':
    case '$':
    case '^':
        *at = skip_identifier(start + 1, end);
        if (*start == '%')
            return TOKEN_LOCAL;
        return *start == '@' ? TOKEN_GLOBAL : TOKEN_OTHER_NAME;
    case '!':
        return lex_metadata(at, end);
    case '#':
        *at = skip_identifier(start + 1, end);
        return g_ascii_isdigit(start[1]) ? TOKEN_GROUP : TOKEN_RECORD;
    default:
        break;
    }
    bool word = label_end > start || *start == '+';
    *at = word ? skip_word(start) : start + 1;
    return word ? TOKEN_WORD : TOKEN_PUNCTUATION;
}

[[gnu::flatten]] struct token next_token(struct lexer *lexer) {
    const char *start = lexer->at = skip_space(lexer->at, lexer->end);
    if (start >= lexer->end)
        return (struct token){lexer->end, lexer->end, TOKEN_END, 0};
    enum token_kind kind = lex(&lexer->at, lexer->end);
    lexer->at = MIN(lexer->at, lexer->end);
    int first = kind == TOKEN_PUNCTUATION ? *start : 0;
    if ((first == ')' || first == ']' || first == '}' || first == '>') && lexer->depth)
        lexer->depth--;
    struct token token = {start, lexer->at, kind, lexer->depth};
    if (first == '(' || first == '[' || first == '{' || first == '<')
        lexer->depth++;
    return token;
}

void skip_braces(struct lexer *lexer, void (*visit)(struct token group, void *data), void *data) {
    const char *at = lexer->at;
    for (unsigned open = 1; open && (at += strcspn(at, "{}\";/#")) < lexer->end;) {
        const char *next = at + 1;
        if (*at == '"') {
            next = skip_string(at, lexer->end);
        } else if (*at == ';' || *at == '/') {
            next = MAX(next, comment_end(at, lexer->end));
        } else if (*at == '#' && g_ascii_isdigit(*next)) {
            next = skip_digits(next);
            visit((struct token){at, next, TOKEN_GROUP, 1}, data);
        } else {
            open += (*at == '{') - (*at == '}');
        }
        at = next;
    }
    lexer->at = MIN(at, lexer->end);
    lexer->depth--;
}

[[gnu::flatten]] GArray *tokenize(const char *start, const char *end) {
    // Sizing the array ahead takes far less time than appending to it.
    constexpr int BYTES_PER_TOKEN = 4;
    constexpr int LEAST_TOKENS = 8;
    unsigned guess = (end - start) / BYTES_PER_TOKEN + LEAST_TOKENS;
    GArray *tokens = g_array_set_size(g_array_new(false, false, sizeof(struct token)), guess);
    g_array_index(tokens, struct token, 0) = (struct token){start, start, TOKEN_END, 0};
    struct lexer lexer = {start, end, 0};
    for (unsigned count = 1;; count++) {
        if (count == tokens->len)
            g_array_set_size(tokens, 2 * count);
        struct token *token = &g_array_index(tokens, struct token, count);
        *token = next_token(&lexer);
        if (token->kind == TOKEN_END)
            return g_array_set_size(tokens, count + 1);
    }
}

bool token_among(const struct token *token, const char *words) {
    size_t length = token->end - token->start;
    if (token->kind != TOKEN_WORD && token->kind != TOKEN_PUNCTUATION)
        return false;
    for (const char *at = words; (at = strchr(at + 1, *token->start));)
        if (at[-1] == ' ' && strncmp(at, token->start, length) == 0 && at[length] == ' ')
            return true;
    return false;
}

const struct token *closing_bracket(const struct token *opening) {
    const struct token *token = opening + (opening->kind != TOKEN_END);
    while (token->depth > opening->depth)
        token++;
    return token;
}

const struct token *opening_bracket(const struct token *closing) {
    const struct token *token = closing - 1;
    while (token->depth > closing->depth)
        token--;
    return token;
}

bool token_number(const struct token *token, unsigned *number) {
    if (token->kind == TOKEN_END)
        return false;
    bool label = token->kind == TOKEN_LABEL;
    const char *digits = label ? token->start : skip_space(token->start + 1, token->end);
    if (!g_ascii_isdigit(*digits) || skip_digits(digits) != token->end - label)
        return false;
    for (*number = 0; digits < token->end - label; digits++)
        *number = *number * 10 + (*digits - '0');
    return true;
}

char *token_text(const struct token *token) {
    const char *at = token->start + (token->kind != TOKEN_LABEL && token->kind != TOKEN_STRING);
    const char *end = token->end - (token->kind == TOKEN_LABEL);
    if (*at == '"') {
        at++;
        end--;
    }
    char *text = g_malloc(MAX(end - at, 0) + 1);
    char *out = text;
    while (at < end) {
        if (*at == '\\' && end - at > 2 && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2])) {
            *out++ = (char)(g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2]));
            at += 3;
        } else {
            *out++ = *at;
            at += at[0] == '\\' && at[1] == '\\' ? 2 : 1;
        }
    }
    *out = '\0';
    return text;
}

// No name holds a NUL, and few start with this byte.
#define NUMBER_MARK "\1"

char *name_key(const char *name) {
    return *name == *NUMBER_MARK ? g_strconcat(NUMBER_MARK, name, nullptr) : g_strdup(name);
}

char *write_digits(char buffer[static NUMBER_SIZE], unsigned number) {
    char *at = buffer + NUMBER_SIZE;
    *--at = '\0';
    do
        *--at = (char)('0' + number % 10);
    while (number /= 10);
    return at;
}

char *spell_number(char sigil, unsigned number) {
    char buffer[NUMBER_SIZE];
    char *at = write_digits(buffer, number);
    *--at = sigil;
    return g_strdup(at);
}

char *number_key(unsigned number) { return spell_number(*NUMBER_MARK, number); }

char *token_key(const struct token *token) {
    unsigned number;
    if (token_number(token, &number))
        return number_key(number);
    g_autofree char *text = token_text(token);
    return *text == *NUMBER_MARK ? name_key(text) : g_steal_pointer(&text);
}

char *spell_tokens(struct span span) {
    GString *text = g_string_new(nullptr);
    for (const struct token *token = span.first; token <= span.last; token++) {
        if (token > span.first && token[-1].end < token->start)
            g_string_append_c(text, ' ');
        g_string_append_len(text, token->start, token->end - token->start);
    }
    return g_string_free(text, false);
}

char *spell_string(const char *text) {
    char *spelt = g_malloc(strlen(text) * strlen("\\XX") + sizeof "\"\"");
    char *at = spelt;
    *at++ = '"';
    for (; *text; text++)
        if (g_ascii_isprint(*text) && *text != '"' && *text != '\\')
            *at++ = *text;
        else
            at += g_snprintf(at, sizeof "\\XX", "\\%02X", (unsigned char)*text);
    g_stpcpy(at, "\"");
    return spelt;
}

char *spell_name(char sigil, const char *name) {
    bool plain = !g_ascii_isdigit(*name) && !*skip_name(name);
    g_autofree char *quoted = plain ? nullptr : spell_string(name);
    return g_strconcat((char[]){sigil, '\0'}, plain ? name : quoted, nullptr);
}
