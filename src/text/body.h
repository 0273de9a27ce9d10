// The map between a function's text and the instructions that the parser made of it.
#pragma once

#include "ir/history.h"
#include "text/outline.h"
#include "text/statements.h"

// An argument, block or instruction that has a name or a number in the text.
struct symbol {
    LLVMValueRef value;                // null if the parser dropped it
    const struct token *token;         // its definition; null if its number is implicit
    const struct statement *statement; // where it is defined; null for an argument
    const struct statement *last_user; // while the uses are being resolved
    bool numbered;
    unsigned number;
};

struct body {
    LLVMValueRef function;
    struct token name;
    const struct past_body *past;
    GArray *tokens; // of the whole definition
    GArray *statements;
    struct symbol *symbols;   // in the text's order
    struct symbol **numbered; // those with a number, which ascends
    unsigned symbol_count, numbered_count;
    GHashTable *by_name;              // the others
    GHashTable *by_value;             // arguments and blocks
    const struct symbol **uses;       // for each token
    const struct statement **by_past; // for each past instruction
};

// Null if the text and the module cannot be matched beyond doubt.
struct body *body_new(const struct entity *entity, LLVMValueRef function,
                      const struct past_body *past);
void body_free(struct body *body);

const struct past_instruction *past_at(const struct body *body, unsigned index);
// Null for a token that is no use of a local value.
const struct symbol *symbol_used(const struct body *body, const struct token *token);
struct symbol *symbol_named(const struct body *body, const struct token *token);
const struct symbol *symbol_for(const struct body *body, LLVMValueRef value);
// The token that starts at `at`.
const struct token *token_at(const GArray *tokens, const char *at);
