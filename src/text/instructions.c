// Writes the difference between a function's instructions and those that the input had.
#include "text/spelling.h"
#include "text/writer.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

#define FAST_MATH_FLAGS " fast nnan ninf nsz arcp contract afn reassoc "

struct job {
    struct writer *writer;
    struct spelling spelling;
    const struct body *body;
    GHashTable *replaced; // in the statement at hand, from old operand to new
};

static bool write_value(struct job *job, const struct token *token, LLVMValueRef value) {
    g_autofree char *spelt = spell_value(&job->spelling, value);
    if (spelt && !token_is(token, spelt))
        patch_token_if_free(job->writer->patches, token, spelt);
    return spelt != NULL;
}

static bool write_uses(struct job *job, const struct statement *statement) {
    for (const struct token *token = statement->first; token <= statement->last; token++) {
        if (token->kind != TOKEN_LOCAL || !uses_value(statement, token))
            continue;
        LLVMValueRef old = symbol_named(job->body, token)->value;
        LLVMValueRef value = g_hash_table_lookup(job->replaced, old);
        value = value ? value : heir_of(&job->spelling, old);
        if ((value != old || g_hash_table_contains(job->spelling.changed, old)) &&
            !write_value(job, token, value))
            return false;
    }
    return true;
}

static bool write_argument(struct job *job, const struct statement *call, struct span argument,
                           LLVMValueRef value, bool retyped) {
    g_autofree char *spelt = spell_value(&job->spelling, value);
    struct span old = value_of_argument(argument);
    if (!spelt)
        return false;
    patch_token(job->writer->patches,
                &(struct token){old.first->start, old.last->end, TOKEN_WORD, 0}, spelt);
    // A call that spells out its function type would need that changed too.
    return !retyped || (call->callee && !token_is(call->callee - 1, ")") &&
                        write_pointer_type(job->writer->patches, argument, LLVMTypeOf(value)));
}

static bool write_callee(struct job *job, const struct statement *call, LLVMValueRef callee) {
    g_autofree char *spelt = spell_value(&job->spelling, callee);
    if (!call->callee || !spelt)
        return false;
    patch_token(job->writer->patches, call->callee, spelt);
    return write_declaration(job->writer, call->callee, callee);
}

static bool write_operand(struct job *job, const struct statement *statement,
                          const struct past_instruction *past, unsigned index) {
    LLVMValueRef old = past->operands[index];
    LLVMValueRef value = LLVMGetOperand(past->value, index);
    // Uses in metadata follow the heirs.
    if (LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMMetadataTypeKind)
        return true;
    const struct past_instruction *source = past_instruction(job->body->past, old);
    bool retyped = source && source->type != LLVMTypeOf(value);
    bool local = symbol_for(job->body, old) != NULL;
    bool edited = history_changes(job->writer->history, past->value) != NULL;
    if (value == old && !retyped && !(source && source->successor))
        return true;
    if (!local && !edited) // a constant that holds a renamed global
        return true;
    if (statement->arguments && index == past->operand_count - 1 && !local)
        return value == old || write_callee(job, statement, value);

    struct span argument;
    if (edited && statement->arguments && index < LLVMGetNumArgOperands(past->value))
        return argument_for(statement, past, index, &argument) &&
               write_argument(job, statement, argument, value, retyped);
    LLVMValueRef other = g_hash_table_lookup(job->replaced, old);
    g_hash_table_insert(job->replaced, old, value);
    return local && !retyped && (!other || other == value);
}

static bool write_address_space(struct job *job, const struct statement *alloca, int space) {
    const struct token *last = before_attachments(alloca);
    if (alloca->opcode != LLVMAlloca)
        return false;
    if (token_is(last, ")") && token_is(opening_bracket(last) - 1, "addrspace") &&
        token_is(opening_bracket(last) - 2, ","))
        patch(job->writer->patches, last[-1].start, last[-1].end, "%d", space);
    else
        patch(job->writer->patches, last->end, last->end, ", addrspace(%d)", space);
    return true;
}

static struct span call_attributes(const struct statement *call) {
    struct span place = {closing_bracket(call->arguments), closing_bracket(call->arguments)};
    while (place.last < call->last &&
           (place.last[1].depth > 1 || !token_among(place.last + 1, " , [ to ")))
        place.last++;
    return place;
}

static bool write_properties(struct job *job, const struct statement *statement,
                             LLVMValueRef value) {
    const struct changes *changes = history_changes(job->writer->history, value);
    if (!changes)
        return true;
    if (changes->convention) {
        const struct token *at = statement->keyword + 1;
        while (token_among(at, FAST_MATH_FLAGS))
            at++;
        write_convention(job->writer, at, LLVMGetInstructionCallConv(value));
    }
    if ((changes->attributes || changes->flags) &&
        !(statement->arguments && write_attributes(job->writer, call_attributes(statement), value)))
        return false;
    EACH_ITEM (const char *, kind, changes->markers)
        patch(job->writer->patches, statement->last->end, statement->last->end, ", !%s !{}", kind);
    return true;
}

static bool write_instruction(struct job *job, const struct statement *statement,
                              const struct past_instruction *past) {
    for (unsigned i = 0; i < past->operand_count; i++)
        if (!write_operand(job, statement, past, i))
            return false;
    if (past->type != LLVMTypeOf(past->value) &&
        !write_address_space(job, statement, address_space_of(past->value)))
        return false;
    return write_properties(job, statement, past->value);
}

static void write_definition(struct job *job, const struct statement *statement,
                             LLVMValueRef value) {
    const char *spelt = g_hash_table_lookup(job->spelling.changed, value);
    if (spelt && statement->result)
        patch_token(job->writer->patches, statement->result, spelt);
    else if (spelt && *name_of(value))
        patch(job->writer->patches, statement->first->start, statement->first->start,
              "%s = ", spelt);
}

// An inserted instruction has the debug location of the one that it follows.
static bool append_location(struct job *job, GString *text, const struct statement *before) {
    for (const struct token *token = before_attachments(before); token < before->last; token++) {
        if (token->depth != 1 || !token_is(token, "!dbg"))
            continue;
        const struct token *last =
            token_is(token + 2, "(") ? closing_bracket(token + 2) : token + 1;
        g_string_append(text, ", !dbg");
        for (token++; token <= last; token++) {
            g_autofree char *renumbered = spell_metadata(job->writer, token);
            g_string_append_printf(
                text, "%s%s",
                token[-1].end < token->start || token[-1].kind == TOKEN_METADATA ? " " : "",
                renumbered);
        }
        return true;
    }
    return false;
}

static bool write_inserted(struct job *job, const struct statement *before, LLVMValueRef inserted) {
    const char *keyword = unary_keyword(opcode_of(inserted));
    if (!keyword)
        return false;
    LLVMValueRef operand = LLVMGetOperand(inserted, 0);
    g_autofree char *name = spell_value(&job->spelling, inserted);
    g_autofree char *from = spell_type(LLVMTypeOf(operand));
    g_autofree char *source = spell_value(&job->spelling, operand);
    g_autofree char *to = spell_type(LLVMTypeOf(inserted));
    if (!name || !from || !source || !to)
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s = %s %s %s", name, keyword, from, source);
    if (opcode_of(inserted) != LLVMFreeze)
        g_string_append_printf(text, " to %s", to);
    if (LLVMInstructionGetDebugLoc(inserted) && !append_location(job, text, before))
        return false;
    patch_line_after(job->writer->patches, before->first->start, before->last->end, text->str);
    return true;
}

// Labels, and the list of predecessors that LLVM's printer puts beside them.
static void write_label(struct job *job, const struct token *label) {
    const struct symbol *symbol = symbol_named(job->body, label);
    const char *spelt = symbol ? g_hash_table_lookup(job->spelling.changed, symbol->value) : NULL;
    if (spelt)
        patch(job->writer->patches, label->start, label->end, "%s:", spelt + 1);
    const char *comment = label->end + strspn(label->end, " \t");
    if (!job->spelling.renumbers || strncmp(comment, "; preds = ", strlen("; preds = ")) != 0)
        return;
    struct lexer lexer = {comment + 1, comment_end(comment, job->writer->file->end), 0};
    for (struct token token; (token = next_token(&lexer)).kind != TOKEN_END;) {
        symbol = token.kind == TOKEN_LOCAL ? symbol_named(job->body, &token) : NULL;
        if (symbol && symbol->numbered && LLVMIsABasicBlock(symbol->value))
            write_value(job, &token, symbol->value);
    }
}

// The text of an upgraded call can take new names, but no other edit.
static bool is_unedited(struct job *job, const struct statement *statement) {
    for (unsigned i = statement->past; i < statement->past + statement->past_count; i++)
        if (history_changes(job->writer->history, past_at(job->body, i)->value))
            return false;
    return true;
}

static bool write_statement(struct job *job, const struct statement *statement) {
    g_hash_table_remove_all(job->replaced);
    if (statement->kind == STATEMENT_LABEL)
        write_label(job, statement->first);
    if (statement->rewritten && !is_unedited(job, statement))
        return false;
    if (!statement->past_count)
        return write_uses(job, statement);

    const struct past_instruction *past =
        past_at(job->body, statement->past + statement->past_count - 1);
    if (is_erased(past->value)) {
        patch_erase(job->writer->patches, statement->first->start, statement->last->end);
        return true;
    }
    write_definition(job, statement, past->value);
    if ((!statement->rewritten && !write_instruction(job, statement, past)) ||
        !write_uses(job, statement))
        return false;
    for (LLVMValueRef added = past->value; (added = inserted_after(job->body, added));)
        if (!write_inserted(job, statement, added))
            return false;
    return true;
}

// An inserted instruction is written after the one before it, which a block's first one lacks.
static bool blocks_start_as_before(const struct body *body) {
    EACH_BLOCK (block, body->function)
        if (!past_instruction(body->past, LLVMGetFirstInstruction(block)))
            return false;
    return true;
}

bool write_body(struct writer *writer, const struct body *body) {
    struct job job = {writer, .body = body, .replaced = g_hash_table_new(NULL, NULL)};
    bool fits = spelling_init(&job.spelling, body) && blocks_start_as_before(body);
    for (unsigned i = 0; fits && i < body->statements->len; i++)
        fits = write_statement(&job, &g_array_index(body->statements, struct statement, i));
    spelling_clear(&job.spelling);
    g_hash_table_unref(job.replaced);
    return fits;
}
