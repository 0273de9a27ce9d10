#include "text/body.h"

#include <stdlib.h>
#include <string.h>

// No upgrade that the parser does makes more instructions of one call than this.
static constexpr int LONGEST_UPGRADE = 64;
// How many statements after an upgraded call must match, lest one be taken for a part of it.
static constexpr int WITNESSES = 16;
// Unreachable code can have a cycle of casts.
static constexpr int MOST_CASTS = 64;

const struct past_instruction *past_at(const struct body *body, unsigned index) {
    const GArray *instructions = body->past->instructions;
    return index < instructions->len ? &g_array_index(instructions, struct past_instruction, index)
                                     : nullptr;
}

const struct token *token_at(const GArray *tokens, const char *at) {
    const struct token *token = &g_array_index(tokens, struct token, 1);
    while (token->kind != TOKEN_END && token->start < at)
        token++;
    return token;
}

static bool same_name(const struct statement *statement, const struct past_instruction *past) {
    unsigned number;
    if (!statement->result || token_number(statement->result, &number))
        return !*past->name;
    g_autofree char *name = token_text(statement->result);
    return strcmp(name, past->name) == 0;
}

// The parser may have added or changed the type suffix of an intrinsic, so only IDs compare.
static bool matches(const struct statement *statement, const struct past_instruction *past) {
    return past && (!statement->opcode || statement->opcode == opcode_of(past->value)) &&
           same_name(statement, past) &&
           (!statement->arguments || statement->intrinsic == past->intrinsic);
}

static struct statement *next_instruction_statement(const struct body *body,
                                                    struct statement *statement) {
    struct statement *end = (struct statement *)body->statements->data + body->statements->len;
    while (statement < end && statement->kind != STATEMENT_INSTRUCTION)
        statement++;
    return statement < end ? statement : nullptr;
}

static bool matches_onward(const struct body *body, struct statement *statement, unsigned index) {
    for (unsigned i = 0; statement && i < WITNESSES; i++) {
        if (!matches(statement, past_at(body, index + i)))
            return i > 0 && statement->calls_intrinsic;
        statement = next_instruction_statement(body, statement + 1);
    }
    return true;
}

static bool yields_value(const struct statement *call) {
    const struct token *type = call->callee - 1;
    return !token_is(token_is(type, ")") ? opening_bracket(type) - 1 : type, "void");
}

// Gives the instructions that the parser made of a run of upgraded calls to the last of them.
static bool match_upgraded_run(const struct body *body, struct statement **last, unsigned *next) {
    struct statement *follower = *last;
    // The parser drops only calls without a value.
    unsigned least = 0;
    while ((follower = next_instruction_statement(body, follower + 1))) {
        least += yields_value(*last);
        for (unsigned count = least; count <= least + LONGEST_UPGRADE; count++) {
            const struct past_instruction *past = past_at(body, *next + count);
            if (matches_onward(body, follower, *next + count)) {
                (*last)->past = *next;
                (*last)->past_count = count;
                *next += count;
                return true;
            }
            // An upgrade never reaches over a terminator.
            if (!past || LLVMIsATerminatorInst(past->value))
                break;
        }
        if (!follower->calls_intrinsic)
            return false;
        follower->rewritten = true;
        *last = follower;
    }
    return false;
}

// Of two like calls in a row, there is no telling which one the parser dropped.
static void doubt_neighbours(const struct body *body, struct statement *dropped) {
    for (struct statement *before = dropped;
         before-- > (struct statement *)body->statements->data;) {
        if (before->kind == STATEMENT_DEBUG)
            continue;
        if (!before->calls_intrinsic || before->rewritten ||
            before->intrinsic != dropped->intrinsic)
            return;
        before->rewritten = true;
    }
}

static bool match_statements(struct body *body) {
    unsigned next = 0;
    struct statement *statement = (struct statement *)body->statements->data;
    for (; (statement = next_instruction_statement(body, statement)); statement++) {
        if (matches(statement, past_at(body, next))) {
            statement->past = next++;
            statement->past_count = 1;
        } else {
            struct statement *first = statement;
            statement->rewritten = true;
            if (!statement->calls_intrinsic || !match_upgraded_run(body, &statement, &next))
                return false;
            if (!statement->past_count)
                doubt_neighbours(body, first);
        }
        for (unsigned i = 0; i < statement->past_count; i++)
            body->by_past[statement->past + i] = statement;
    }
    return next == body->past->instructions->len;
}

static const struct symbol *define(struct body *body, struct symbol symbol, unsigned *next_number) {
    symbol.number = *next_number;
    symbol.numbered = !symbol.token || token_number(symbol.token, &symbol.number);
    struct symbol *added = &body->symbols[body->symbol_count++];
    *added = symbol;
    if (symbol.numbered) {
        *next_number = symbol.number + 1;
        body->numbered[body->numbered_count++] = added;
    } else {
        g_hash_table_insert(body->by_name, token_text(symbol.token), added);
    }
    if (symbol.value && !LLVMIsAInstruction(symbol.value))
        g_hash_table_insert(body->by_value, symbol.value, added);
    return added;
}

static bool define_arguments(struct body *body, const struct token *name, unsigned *next_number) {
    struct span parameter = {};
    for (unsigned i = 0; i < LLVMCountParams(body->function); i++) {
        if (!next_in_list(name + 1, &parameter))
            return false;
        define(body,
               (struct symbol){LLVMGetParam(body->function, i), .token = parameter_name(parameter)},
               next_number);
    }
    return true;
}

static bool defines_value(const struct statement *statement, const struct past_instruction *last) {
    if (statement->result)
        return true;
    // Only its text says whether a call takes a number, since an upgrade may change its type.
    if (statement->calls_intrinsic)
        return yields_value(statement);
    return last && LLVMGetTypeKind(last->type) != LLVMVoidTypeKind;
}

static void define_locals(struct body *body, unsigned *next_number) {
    unsigned next = 0;
    bool in_block = false;
    for (unsigned i = 0; i < body->statements->len; i++) {
        struct statement *statement = &g_array_index(body->statements, struct statement, i);
        bool label = statement->kind == STATEMENT_LABEL;
        if (!in_block && past_at(body, next))
            define(body,
                   (struct symbol){LLVMBasicBlockAsValue(past_at(body, next)->block),
                                   label ? statement->first : nullptr, .statement = statement},
                   next_number);
        next += statement->past_count;
        const struct past_instruction *last =
            statement->past_count ? past_at(body, next - 1) : nullptr;
        in_block = !last || !LLVMIsATerminatorInst(last->value);
        if (defines_value(statement, last))
            statement->symbol = define(body,
                                       (struct symbol){last ? last->value : nullptr,
                                                       statement->result, .statement = statement},
                                       next_number);
    }
}

static int compare_number(const void *key, const void *row) {
    unsigned number = (*(const struct symbol *const *)row)->number;
    return (*(const unsigned *)key > number) - (*(const unsigned *)key < number);
}

struct symbol *symbol_named(const struct body *body, const struct token *token) {
    unsigned number;
    if (!token_number(token, &number)) {
        g_autofree char *name = token_text(token);
        return g_hash_table_lookup(body->by_name, name);
    }
    if (number < body->numbered_count && body->numbered[number]->number == number)
        return body->numbered[number];
    struct symbol **found = bsearch(&number, body->numbered, body->numbered_count,
                                    sizeof(struct symbol *), compare_number);
    return found ? *found : nullptr;
}

static unsigned index_of(const struct body *body, const struct token *token) {
    return token - (const struct token *)body->tokens->data;
}

const struct symbol *symbol_used(const struct body *body, const struct token *token) {
    return token->kind == TOKEN_LOCAL ? body->uses[index_of(body, token)] : nullptr;
}

const struct symbol *symbol_for(const struct body *body, LLVMValueRef value) {
    const struct past_instruction *past = past_instruction(body->past, value);
    if (!past)
        return g_hash_table_lookup(body->by_value, value);
    const struct symbol *symbol = body->by_past[past - past_at(body, 0)]->symbol;
    return symbol && symbol->value == value ? symbol : nullptr;
}

static bool resolve_uses(struct body *body, const struct statement *statement) {
    for (const struct token *token = statement->first; token <= statement->last; token++) {
        if (token->kind != TOKEN_LOCAL || !uses_value(statement, token))
            continue;
        struct symbol *symbol = symbol_named(body, token);
        if (!symbol)
            return false;
        symbol->last_user = statement;
        body->uses[index_of(body, token)] = symbol;
    }
    return true;
}

static bool is_pointer_cast(LLVMValueRef value) {
    return LLVMIsACastInst(value) || LLVMIsAGetElementPtrInst(value);
}

// The parser strips the casts from a lifetime marker's operand.
static bool names_cast_of(const struct body *body, const struct statement *statement,
                          LLVMValueRef operand) {
    for (const struct token *token = statement->first; token <= statement->last; token++) {
        const struct symbol *symbol = symbol_used(body, token);
        LLVMValueRef value = symbol ? symbol->value : nullptr;
        for (unsigned i = 0; value && value != operand && i < MOST_CASTS; i++) {
            const struct past_instruction *past = past_instruction(body->past, value);
            value = past && is_pointer_cast(value) ? past->operands[0] : nullptr;
        }
        if (value == operand)
            return true;
    }
    return false;
}

// The proof of the match: each instruction's text names the values that the instruction uses.
static bool operands_agree(const struct body *body, const struct statement *statement) {
    if (statement->kind != STATEMENT_INSTRUCTION || statement->rewritten)
        return true;
    const struct past_instruction *past = past_at(body, statement->past);
    for (unsigned i = 0; i < past->operand_count; i++) {
        const struct symbol *symbol = symbol_for(body, past->operands[i]);
        if (symbol && symbol->last_user != statement &&
            !(symbol->statement && symbol->statement->rewritten) &&
            !(statement->calls_intrinsic && names_cast_of(body, statement, symbol->value)))
            return false;
    }
    return true;
}

static bool match(struct body *body, const struct entity *entity) {
    unsigned next_number = 0;
    if (!match_statements(body) ||
        !define_arguments(body, token_at(body->tokens, entity->name.start), &next_number))
        return false;
    define_locals(body, &next_number);
    // The parser gives a number to what is spelt `%""`.
    if (g_hash_table_contains(body->by_name, ""))
        return false;
    for (unsigned i = 0; i < body->statements->len; i++) {
        const struct statement *statement = &g_array_index(body->statements, struct statement, i);
        if (!resolve_uses(body, statement) || !operands_agree(body, statement))
            return false;
    }
    return true;
}

struct body *body_new(const struct entity *entity, LLVMValueRef function,
                      const struct past_body *past) {
    struct body *body = g_new(struct body, 1);
    GArray *tokens = tokenize(entity->start, entity->end);
    GArray *statements = split_statements(token_at(tokens, entity->body));
    // A statement can define a block as well as a value.
    size_t most_symbols = LLVMCountParams(function) + (size_t)2 * statements->len;
    *body = (struct body){
        .function = function,
        .name = entity->name,
        .past = past,
        .tokens = tokens,
        .statements = statements,
        .symbols = g_new(struct symbol, most_symbols),
        .numbered = g_new(struct symbol *, most_symbols),
        .uses = g_new0(const struct symbol *, tokens->len),
        .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
        .by_value = g_hash_table_new(nullptr, nullptr),
        .by_past = g_new0(const struct statement *, past->instructions->len),
    };
    if (body->statements->len && match(body, entity))
        return body;
    body_free(body);
    return nullptr;
}

void body_free(struct body *body) {
    g_array_unref(body->tokens);
    g_array_unref(body->statements);
    g_free(body->symbols);
    g_free(body->numbered);
    g_free(body->uses);
    g_hash_table_unref(body->by_name);
    g_hash_table_unref(body->by_value);
    g_free(body->by_past);
    g_free(body);
}
