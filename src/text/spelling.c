#include "text/spelling.h"

#include <string.h>

bool is_erased(LLVMValueRef value) {
    return LLVMIsAInstruction(value) && !LLVMGetInstructionParent(value);
}

LLVMValueRef inserted_after(const struct body *body, LLVMValueRef instruction) {
    LLVMValueRef next = is_erased(instruction) ? NULL : LLVMGetNextInstruction(instruction);
    return next && !past_instruction(body->past, next) ? next : NULL;
}

bool argument_for(const struct statement *call, const struct past_instruction *past,
                  unsigned operand, struct span *argument) {
    if (!call->arguments)
        return false;
    g_autoptr(GArray) arguments = split_list(call->arguments);
    LLVMTypeRef type = LLVMGetCalledFunctionType(past->value);
    unsigned dropped = 0;
    if (!LLVMIsFunctionVarArg(type) && arguments->len > LLVMCountParamTypes(type))
        dropped = arguments->len - LLVMCountParamTypes(type);
    if (operand + dropped >= arguments->len)
        return false;
    *argument = g_array_index(arguments, struct span, operand + dropped);
    return true;
}

// Unnamed values keep their distance, so consecutive numbers stay consecutive.
struct counter {
    unsigned next; // in the input's numbering
    int shift;
};

static bool give_name(struct spelling *spelling, LLVMValueRef value, struct counter *counter) {
    const char *name = name_of(value);
    if (!*name) {
        g_hash_table_insert(spelling->changed, value,
                            g_strdup_printf("%%%u", counter->next + counter->shift++));
        return true;
    }
    g_hash_table_insert(spelling->changed, value, spell_name('%', name));
    // The text may still use a name that the parser dropped with an upgraded call.
    g_autofree char *key = name_key(name);
    const struct symbol *owner = g_hash_table_lookup(spelling->body->by_key, key);
    return !owner || !owner->statement || !owner->statement->rewritten;
}

static bool respell(struct spelling *spelling, const struct symbol *symbol,
                    struct counter *counter) {
    const struct past_instruction *past = past_instruction(spelling->body->past, symbol->value);
    bool renamed = past && strcmp(past->name, name_of(symbol->value)) != 0;
    if (symbol->numbered)
        counter->next = symbol->number + 1;
    if (past && (renamed || is_erased(symbol->value))) {
        counter->shift -= symbol->numbered;
        return is_erased(symbol->value) || give_name(spelling, symbol->value, counter);
    }
    if (!symbol->numbered || !counter->shift)
        return true;
    spelling->renumbers = true;
    g_hash_table_insert(spelling->changed, symbol->value,
                        g_strdup_printf("%%%u", symbol->number + counter->shift));
    return symbol->value != NULL;
}

// An erased call has the input's own spelling of a constant that now stands in its place.
static void adopt_constant(struct spelling *spelling, const struct statement *statement,
                           const struct past_instruction *past) {
    struct span argument;
    for (unsigned i = 0; i + 1 < past->operand_count; i++) {
        if (past->operands[i] != past->successor || !LLVMIsConstant(past->successor) ||
            !argument_for(statement, past, i, &argument))
            continue;
        struct span value = value_of_argument(argument);
        GString *text = g_string_new(NULL);
        for (const struct token *token = value.first; token <= value.last; token++) {
            if (token > value.first && token[-1].end < token->start)
                g_string_append_c(text, ' ');
            g_string_append_len(text, token->start, token->end - token->start);
        }
        g_hash_table_insert(spelling->changed, past->successor, g_string_free(text, false));
    }
}

bool spelling_init(struct spelling *spelling, const struct body *body) {
    *spelling = (struct spelling){body, g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                  g_hash_table_new(NULL, NULL), false};
    struct counter counter = {0};
    bool fits = true;
    unsigned next_symbol = 0;
    for (unsigned i = 0; i < body->statements->len; i++) {
        const struct statement *statement = &g_array_index(body->statements, struct statement, i);
        for (const struct symbol *symbol; (symbol = item_at(body->symbols, next_symbol)) &&
                                          (!symbol->statement || symbol->statement == statement);
             next_symbol++)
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
    // A blockaddress elsewhere in the text may name a block by its number.
    return fits && !(spelling->renumbers && has_address_taken_block(body->function));
}

void spelling_clear(struct spelling *spelling) {
    g_hash_table_unref(spelling->changed);
    g_hash_table_unref(spelling->heirs);
}

char *spell_value(const struct spelling *spelling, LLVMValueRef value) {
    const char *changed = g_hash_table_lookup(spelling->changed, value);
    if (changed)
        return g_strdup(changed);
    const struct symbol *symbol = symbol_for(spelling->body, value);
    if (symbol && is_erased(value))
        return NULL;
    if (symbol && symbol->numbered)
        return g_strdup_printf("%%%u", symbol->number);
    if (symbol) {
        bool label = symbol->token->kind == TOKEN_LABEL;
        const char *name = symbol->token->start + !label;
        return g_strdup_printf("%%%.*s", (int)(symbol->token->end - label - name), name);
    }
    if (LLVMIsAGlobalValue(value))
        return *name_of(value) ? spell_name('@', name_of(value)) : NULL;
    return LLVMIsPoison(value) ? g_strdup("poison") : NULL;
}

static LLVMValueRef successor_of(const struct spelling *spelling, LLVMValueRef value) {
    LLVMValueRef known = g_hash_table_lookup(spelling->heirs, value);
    const struct past_instruction *past = past_instruction(spelling->body->past, value);
    return known ? known : past ? past->successor : NULL;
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
        g_hash_table_insert(spelling->heirs, value, heir);
        value = next;
    }
    return heir;
}
