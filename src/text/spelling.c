#include "text/spelling.h"

#include <string.h>

bool is_erased(LLVMValueRef value) {
    return LLVMIsAInstruction(value) && !LLVMGetInstructionParent(value);
}

LLVMValueRef inserted_after(const struct body *body, LLVMValueRef instruction) {
    LLVMValueRef next = is_erased(instruction) ? nullptr : LLVMGetNextInstruction(instruction);
    return next && !past_instruction(body->past, next) ? next : nullptr;
}

bool argument_for(const struct statement *call, const struct past_instruction *past,
                  unsigned operand, struct span *argument) {
    if (!call->arguments)
        return false;
    LLVMTypeRef type = LLVMGetCalledFunctionType(past->value);
    unsigned length = list_length(call->arguments);
    if (!LLVMIsFunctionVarArg(type) && length > LLVMCountParamTypes(type))
        operand += length - LLVMCountParamTypes(type);
    *argument = (struct span){};
    for (unsigned i = 0; i <= operand; i++)
        if (!next_in_list(call->arguments, argument))
            return false;
    return true;
}

// Unnamed values keep their distance, so consecutive numbers stay consecutive.
struct counter {
    unsigned next; // in the output's numbering
    int shift;     // from the input's
};

static void change(struct spelling *spelling, void *key, char *spelt) {
    if (!spelling->changed)
        spelling->changed = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    g_hash_table_insert(spelling->changed, key, spelt);
}

static bool give_name(struct spelling *spelling, LLVMValueRef value, struct counter *counter) {
    const char *name = name_of(value);
    if (!*name) {
        counter->shift++;
        change(spelling, value, spell_number('%', counter->next++));
        return true;
    }
    change(spelling, value, spell_name('%', name));
    // The text may still use a name that the parser dropped with an upgraded call.
    const struct symbol *owner = g_hash_table_lookup(spelling->body->by_name, name);
    return !owner || !owner->statement || !owner->statement->rewritten;
}

static void *key_of(const struct symbol *symbol) {
    return symbol->value ? (void *)symbol->value : (void *)symbol;
}

const char *new_spelling(const struct spelling *spelling, const struct symbol *symbol) {
    return symbol ? look_up(spelling->changed, key_of(symbol)) : nullptr;
}

static bool respell(struct spelling *spelling, const struct symbol *symbol,
                    struct counter *counter) {
    const struct past_instruction *past = past_instruction(spelling->body->past, symbol->value);
    bool renamed = past && strcmp(past->name, name_of(symbol->value)) != 0;
    if (past && (renamed || is_erased(symbol->value))) {
        counter->shift -= symbol->numbered;
        return is_erased(symbol->value) || give_name(spelling, symbol->value, counter);
    }
    if (!symbol->numbered)
        return true;
    // The parser gives the next number to a value with none in the text.
    unsigned number = symbol->token ? symbol->number + counter->shift : counter->next;
    counter->shift = (int)(number - symbol->number);
    counter->next = number + 1;
    if (counter->shift) {
        spelling->renumbers = true;
        change(spelling, key_of(symbol), spell_number('%', number));
    }
    return true;
}

// An erased call has the input's own spelling of a constant that now stands in its place.
static void adopt_constant(struct spelling *spelling, const struct statement *statement,
                           const struct past_instruction *past) {
    struct span argument;
    for (unsigned i = 0; i + 1 < past->operand_count; i++) {
        if (past->operands[i] != past->successor || !LLVMIsConstant(past->successor) ||
            !argument_for(statement, past, i, &argument))
            continue;
        change(spelling, past->successor, spell_tokens(value_of_argument(argument)));
    }
}

bool spelling_init(struct spelling *spelling, const struct body *body) {
    *spelling = (struct spelling){.body = body};
    struct counter counter = {};
    bool fits = true;
    const struct symbol *symbol = body->symbols;
    const struct symbol *end = symbol + body->symbol_count;
    for (unsigned i = 0; i < body->statements->len; i++) {
        const struct statement *statement = &g_array_index(body->statements, struct statement, i);
        for (; symbol < end && (!symbol->statement || symbol->statement == statement); symbol++)
            fits &= respell(spelling, symbol, &counter);
        if (!statement->past_count)
            continue;
        const struct past_instruction *past =
            past_at(body, statement->past + statement->past_count - 1);
        if (is_erased(past->value))
            adopt_constant(spelling, statement, past);
        for (LLVMValueRef added = past->value; (added = inserted_after(body, added));)
            fits &= give_name(spelling, added, &counter);
    }
    return fits;
}

void spelling_clear(struct spelling *spelling) {
    g_clear_pointer(&spelling->changed, g_hash_table_unref);
    g_clear_pointer(&spelling->heirs, g_hash_table_unref);
}

char *spell_value(const struct spelling *spelling, LLVMValueRef value) {
    const char *changed = look_up(spelling->changed, value);
    if (changed)
        return g_strdup(changed);
    const struct symbol *symbol = symbol_for(spelling->body, value);
    if (symbol && is_erased(value))
        return nullptr;
    if (symbol && symbol->numbered)
        return spell_number('%', symbol->number);
    if (symbol) {
        bool label = symbol->token->kind == TOKEN_LABEL;
        return label
                   ? g_strdup_printf("%%%.*s", (int)(symbol->token->end - 1 - symbol->token->start),
                                     symbol->token->start)
                   : spell_tokens((struct span){symbol->token, symbol->token});
    }
    if (LLVMIsAGlobalValue(value))
        return *name_of(value) ? spell_name('@', name_of(value)) : nullptr;
    return LLVMIsPoison(value) ? g_strdup("poison") : nullptr;
}

static LLVMValueRef successor_of(const struct spelling *spelling, LLVMValueRef value) {
    LLVMValueRef known = look_up(spelling->heirs, value);
    const struct past_instruction *past = past_instruction(spelling->body->past, value);
    return known ? known : past ? past->successor : nullptr;
}

LLVMValueRef heir_of(struct spelling *spelling, LLVMValueRef value) {
    LLVMValueRef heir = successor_of(spelling, value);
    if (!heir)
        return value;
    while (is_erased(heir) && successor_of(spelling, heir))
        heir = successor_of(spelling, heir);
    // Shorten the chain, which can be as long as the function.
    while (is_erased(value) && value != heir) {
        LLVMValueRef next = successor_of(spelling, value);
        enter(&spelling->heirs, value, heir);
        value = next;
    }
    return heir;
}
