// The statements of a function's body, and the parts of an instruction.
#pragma once

#include "text/lexer.h"

#include <llvm-c/Core.h>

enum statement_kind { STATEMENT_LABEL, STATEMENT_INSTRUCTION, STATEMENT_DEBUG };

struct statement {
    enum statement_kind kind;
    const struct token *first, *last;
    const struct token *result;    // the name before `=`, or null
    const struct token *keyword;   // of an instruction
    LLVMOpcode opcode;             // 0 if LLVM-C has none for it
    const struct token *arguments; // the `(` of a call, or null
    const struct token *callee;    // the function that a call names, or null
    bool calls_intrinsic;
    unsigned intrinsic; // its ID, or 0 if this LLVM does not know it

    const struct symbol *symbol; // the value that it defines, or null
    // The instructions that the parser made of it, as indices into the function's past.
    unsigned past, past_count;
    bool rewritten; // the parser upgraded it to something else, or may have dropped it
};

// `open` is the `{` of the body. Use-list orders are left out.
GArray *split_statements(const struct token *open);
// Whether a TOKEN_LOCAL in a statement uses a value, as opposed to naming a type or the result.
bool uses_value(const struct statement *statement, const struct token *local);
// Steps through the comma-separated items between a bracket and its match, from a zeroed `item`.
bool next_in_list(const struct token *open, struct span *item);
unsigned list_length(const struct token *open);
// The value at the end of a call's argument, without its type and attributes.
struct span value_of_argument(struct span argument);
// Null if the parameter has none.
const struct token *parameter_name(struct span parameter);
// The type of what an alloca holds.
struct span allocated_type(const struct statement *alloca);
// The last token of an instruction before its metadata attachments.
const struct token *before_attachments(const struct statement *statement);
// The keyword of a cast or of freeze, or null.
const char *unary_keyword(LLVMOpcode opcode);
