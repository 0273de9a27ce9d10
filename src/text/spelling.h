// How each local value is to be spelt once a function's edits are written.
#pragma once

#include "text/body.h"

struct spelling {
    const struct body *body;
    GHashTable *changed; // from a value, or a symbol with none, to its new spelling
    GHashTable *heirs;   // from an erased instruction to what stands for it
    bool renumbers;
};

// False if the new names do not fit the text. Clear it either way.
bool spelling_init(struct spelling *spelling, const struct body *body);
void spelling_clear(struct spelling *spelling);

// Null for a symbol that stays as it is.
const char *new_spelling(const struct spelling *spelling, const struct symbol *symbol);
// Null for a value that the text cannot name. The caller frees it.
char *spell_value(const struct spelling *spelling, LLVMValueRef value);
// What took over the uses of a value from the input; itself if nothing did.
LLVMValueRef heir_of(struct spelling *spelling, LLVMValueRef value);

bool is_erased(LLVMValueRef value);
// The instruction right after the given one, if the input did not have it.
LLVMValueRef inserted_after(const struct body *body, LLVMValueRef instruction);
// The call's argument for an operand. The text may have leading ones that the parser dropped.
bool argument_for(const struct statement *call, const struct past_instruction *past,
                  unsigned operand, struct span *argument);
