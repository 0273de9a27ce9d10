// Finds the boundaries of tokens in text that LLVM's parser has accepted (llvm/AsmParser/LLLexer).
#pragma once

#include <glib.h>
#include <string.h>

enum token_kind {
    TOKEN_END,
    TOKEN_WORD, // a keyword, a type or a number
    TOKEN_LABEL,
    TOKEN_STRING,
    TOKEN_LOCAL,      // %x
    TOKEN_GLOBAL,     // @x
    TOKEN_METADATA,   // !x, !0
    TOKEN_OTHER_NAME, // $comdat, ^0
    TOKEN_GROUP,      // #0
    TOKEN_RECORD,     // #dbg_value
    TOKEN_PUNCTUATION,
};

struct token {
    const char *start, *end;
    enum token_kind kind;
    unsigned depth; // of brackets; a bracket itself counts as outside
};

// A run of tokens.
struct span {
    const struct token *first, *last;
};

// The whole text is followed by a NUL.
struct lexer {
    const char *at, *end;
    unsigned depth;
};

struct token next_token(struct lexer *lexer);
// Moves past the `}` that matches the `{` just read, far faster than by tokens. Shows `visit` each
// TOKEN_GROUP on the way.
void skip_braces(struct lexer *lexer, void (*visit)(struct token group, void *data), void *data);
// An array of struct token, with a TOKEN_END before the first and after the last.
GArray *tokenize(const char *start, const char *end);
// Where the comment that starts at `at` ends; `at` itself if none starts there.
const char *comment_end(const char *at, const char *end);

bool is_name_character(char c);

static inline bool token_is(const struct token *token, const char *text) {
    return (size_t)(token->end - token->start) == strlen(text) &&
           memcmp(token->start, text, strlen(text)) == 0;
}

// `words` is a list with a space before and after each word.
bool token_among(const struct token *token, const char *words);
const struct token *closing_bracket(const struct token *opening);
const struct token *opening_bracket(const struct token *closing);
// Whether a name or label is a number, and which.
bool token_number(const struct token *token, unsigned *number);
// The characters of a string, name or label, with its escapes undone.
char *token_text(const struct token *token);
// The same for all spellings of one name, and different for the number 1 and the name "1".
char *token_key(const struct token *token);
char *name_key(const char *name);
char *number_key(unsigned number);

static constexpr int NUMBER_SIZE = 16;
// Returns where the digits start. They end the buffer, which leaves room for a sigil.
char *write_digits(char buffer[static NUMBER_SIZE], unsigned number);

// These spell text for IR. The caller frees the result.
char *spell_tokens(struct span span); // on one line, without comments
char *spell_string(const char *text);
char *spell_number(char sigil, unsigned number);
char *spell_name(char sigil, const char *name);
