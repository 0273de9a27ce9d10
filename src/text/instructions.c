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
    GHashTable *upgraded; // for all upgraded calls together, from old operand to new
};

static bool write_value(struct job *job, const struct token *token, LLVMValueRef value) {
    g_autofree char *spelt = spell_value(&job->spelling, value);
    if (spelt && !token_is(token, spelt))
        patch_token_if_free(job->writer->patches, token, spelt);
    return spelt != nullptr;
}

static bool is_in_metadata(const struct statement *statement, const struct token *use) {
    return statement->kind == STATEMENT_DEBUG || token_is(use - 2, "metadata");
}

// The operand that a use in the text stands for, at or after `*next`; else -1. The text has them in
// order, but for blocks and the callee.
static int operand_for(const struct statement *statement, const struct past_instruction *past,
                       const struct token *token, LLVMValueRef old, unsigned *next) {
    if (!old || LLVMIsABasicBlock(old) || is_in_metadata(statement, token))
        return -1;
    if (token + 1 == statement->arguments)
        return (int)past->operand_count - 1;
    for (unsigned i = *next; i < past->operand_count; i++) {
        if (past->operands[i] == old) {
            *next = i + 1;
            return (int)i;
        }
    }
    return -1;
}

static bool is_retyped(const struct job *job, LLVMValueRef old, LLVMValueRef value) {
    const struct past_instruction *source = past_instruction(job->body->past, old);
    return source && source->type != LLVMTypeOf(value);
}

// The type of what `source` defines, or of a cast or freeze of that.
static char *spell_type_of(struct job *job, const struct statement *source, LLVMValueRef value) {
    if (source->opcode != LLVMAlloca || !outline_has_typed_pointers(job->writer->outline))
        return g_strdup(spell_type(job->writer, LLVMTypeOf(value)));
    g_autofree char *pointee = spell_tokens(allocated_type(source));
    int space = address_space_of(value);
    return space ? g_strdup_printf("%s addrspace(%d)*", pointee, space)
                 : g_strconcat(pointee, "*", nullptr);
}

static void write_type_before(struct job *job, const struct token *use,
                              const struct symbol *alloca) {
    struct span type = {use - 1, use - 1};
    while (type.first[-1].depth > use->depth ||
           (type.first[-1].depth == use->depth && !token_among(type.first - 1, " , metadata ")))
        type.first--;
    g_autofree char *spelt = spell_type_of(job, alloca->statement, alloca->value);
    patch_span(job->writer->patches, type, spelt);
}

// `past` is the statement's own instruction, or null. Returns how many of its operands were changed
// by this, or -1.
static int write_uses(struct job *job, const struct statement *statement,
                      const struct past_instruction *past) {
    int changed = 0;
    unsigned next = 0;
    for (const struct token *token = statement->first; token <= statement->last; token++) {
        const struct symbol *symbol = symbol_used(job->body, token);
        if (!symbol)
            continue;
        LLVMValueRef old = symbol->value;
        int index = past ? operand_for(statement, past, token, old, &next) : -1;
        LLVMValueRef value = index >= 0 ? LLVMGetOperand(past->value, index) : nullptr;
        changed += value && value != old;
        if (statement->rewritten)
            value = look_up(job->upgraded, old);
        // Debug records stay with an alloca that changed its address space.
        if (is_in_metadata(statement, token) && is_retyped(job, old, old)) {
            write_type_before(job, token, symbol);
            value = old;
        }
        value = value ? value : heir_of(&job->spelling, old);
        const char *respelt = value == old ? new_spelling(&job->spelling, symbol) : nullptr;
        if (respelt)
            patch_token_if_free(job->writer->patches, token, respelt);
        if (value != old && !write_value(job, token, value))
            return -1;
    }
    return changed;
}

static bool write_argument(struct job *job, const struct statement *call,
                           const struct past_instruction *past, unsigned index, bool retyped) {
    LLVMValueRef value = LLVMGetOperand(past->value, index);
    g_autofree char *spelt = spell_value(&job->spelling, value);
    struct span argument;
    if (!spelt || index >= LLVMGetNumArgOperands(past->value) ||
        !argument_for(call, past, index, &argument))
        return false;
    patch_span(job->writer->patches, value_of_argument(argument), spelt);
    // A call that spells out its function type would need that changed too.
    return !retyped || (call->callee && !token_is(call->callee - 1, ")") &&
                        write_pointer_type(job->writer->patches, argument, LLVMTypeOf(value)));
}

static bool write_callee(struct job *job, const struct statement *call, LLVMValueRef callee) {
    g_autofree char *spelt = LLVMIsAFunction(callee) ? spell_callee(job->writer, callee) : nullptr;
    if (!call->callee || !spelt)
        return false;
    patch_token(job->writer->patches, call->callee, spelt);
    return write_declaration(job->writer, call->callee, callee);
}

static bool write_operands(struct job *job, const struct statement *statement,
                           const struct past_instruction *past) {
    // What else changes in an instruction that was not edited is a renamed global, or is wrapped in
    // metadata.
    bool edited = history_changes(job->writer->history, past->value) != nullptr;
    int changed_locals = 0;
    for (unsigned i = 0; i < past->operand_count; i++) {
        LLVMValueRef old = past->operands[i];
        LLVMValueRef value = LLVMGetOperand(past->value, i);
        bool retyped = edited && is_retyped(job, old, value);
        if (value == old && !retyped)
            continue;
        if (!retyped && symbol_for(job->body, old))
            changed_locals++;
        else if (edited && !(statement->arguments &&
                             (i == past->operand_count - 1
                                  ? write_callee(job, statement, value)
                                  : write_argument(job, statement, past, i, retyped))))
            return false;
    }
    return write_uses(job, statement, past) >= changed_locals;
}

static bool write_address_space(struct job *job, const struct statement *alloca, int space) {
    const struct token *last = before_attachments(alloca);
    if (alloca->opcode != LLVMAlloca)
        return false;
    g_autofree char *bracketed = spell_number('(', space);
    if (token_is(last, ")") && token_is(opening_bracket(last) - 1, "addrspace") &&
        token_is(opening_bracket(last) - 2, ","))
        patch(job->writer->patches, last[-1].start, last[-1].end, bracketed + 1, nullptr);
    else // the parser lets a comma trail the count
        patch(job->writer->patches, last->end, last->end, token_is(last, ",") ? "" : ",",
              " addrspace", bracketed, ")", nullptr);
    return true;
}

static struct span call_attributes(const struct statement *call) {
    struct span place = {closing_bracket(call->arguments), closing_bracket(call->arguments)};
    while (place.last < call->last &&
           (place.last[1].depth > 1 || !token_among(place.last + 1, " , [ to ")))
        place.last++;
    return place;
}

static int in_printed_order(const void *a, const void *b, void *context) {
    const char *first = *(const char *const *)a;
    const char *second = *(const char *const *)b;
    return (int)LLVMGetMDKindIDInContext(context, first, strlen(first)) -
           (int)LLVMGetMDKindIDInContext(context, second, strlen(second));
}

static void write_markers(struct job *job, const struct statement *statement, GPtrArray *kinds) {
    g_ptr_array_sort_with_data(kinds, in_printed_order,
                               LLVMGetModuleContext(job->writer->history->module));
    EACH_ITEM (const char *, kind, kinds)
        patch(job->writer->patches, statement->last->end, statement->last->end, ", !", kind, " !{}",
              nullptr);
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
    if (changes->markers)
        write_markers(job, statement, changes->markers);
    return true;
}

static bool write_instruction(struct job *job, const struct statement *statement,
                              const struct past_instruction *past) {
    if (!write_operands(job, statement, past))
        return false;
    if (past->type != LLVMTypeOf(past->value) &&
        !write_address_space(job, statement, address_space_of(past->value)))
        return false;
    return write_properties(job, statement, past->value);
}

static void write_definition(struct job *job, const struct statement *statement,
                             LLVMValueRef value) {
    const char *spelt = new_spelling(&job->spelling, statement->symbol);
    if (spelt && statement->result)
        patch_token(job->writer->patches, statement->result, spelt);
    else if (spelt && value && *name_of(value))
        patch(job->writer->patches, statement->first->start, statement->first->start, spelt, " = ",
              nullptr);
}

// An inserted instruction has the debug location of the one that it follows.
static bool append_location(struct job *job, GString *text, const struct statement *before) {
    for (const struct token *token = before->last - 1; token > before->first; token--) {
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
    g_autofree char *from = spell_type_of(job, before, operand);
    g_autofree char *source = spell_value(&job->spelling, operand);
    g_autofree char *to = spell_type_of(job, before, inserted);
    if (!name || !from || !source || !to)
        return false;
    g_autoptr(GString) location = g_string_new(nullptr);
    if (LLVMInstructionGetDebugLoc(inserted) && !append_location(job, location, before))
        return false;
    bool casts = opcode_of(inserted) != LLVMFreeze;
    g_autofree char *text =
        g_strconcat(name, " = ", keyword, " ", from, " ", source, casts ? " to " : "",
                    casts ? to : "", location->str, nullptr);
    patch_line_after(job->writer->patches, before->first->start, before->last->end, text);
    return true;
}

// Labels, and the list of predecessors that LLVM's printer puts beside them.
static void write_label(struct job *job, const struct token *label) {
    const struct symbol *symbol = symbol_named(job->body, label);
    const char *spelt = new_spelling(&job->spelling, symbol);
    if (spelt)
        patch(job->writer->patches, label->start, label->end, spelt + 1, ":", nullptr);
    const char *comment = label->end + strspn(label->end, " \t");
    if (!job->spelling.renumbers || strncmp(comment, "; preds = ", strlen("; preds = ")) != 0)
        return;
    struct lexer lexer = {comment + 1, comment_end(comment, job->writer->file->end), 0};
    for (struct token token; (token = next_token(&lexer)).kind != TOKEN_END;) {
        symbol = token.kind == TOKEN_LOCAL ? symbol_named(job->body, &token) : nullptr;
        if (symbol && symbol->numbered && symbol->value && LLVMIsABasicBlock(symbol->value))
            write_value(job, &token, symbol->value);
    }
}

// A parser that drops a lifetime marker's size also moves the marker from a cast to its alloca. So
// the text can stay on the cast where it cannot say more: in doubt, or for want of an `i8*`.
static bool parser_moves_marker(struct job *job, const struct statement *statement,
                                const struct past_instruction *past) {
    return statement->intrinsic && !is_erased(past->value) && marks_lifetime(past->value) &&
           list_length(statement->arguments) > LLVMGetNumArgOperands(past->value) &&
           (statement->rewritten || outline_has_typed_pointers(job->writer->outline));
}

// The text of an upgraded call can take other local values, but no other edit.
static bool note_upgraded_operands(struct job *job, const struct past_instruction *past) {
    const struct changes *changes = history_changes(job->writer->history, past->value);
    if (is_erased(past->value) ||
        (changes && (changes->convention || changes->attributes || changes->flags ||
                     changes->markers || past->type != LLVMTypeOf(past->value))))
        return false;
    for (unsigned i = 0; i < past->operand_count; i++) {
        LLVMValueRef old = past->operands[i];
        LLVMValueRef value = LLVMGetOperand(past->value, i);
        LLVMValueRef other = look_up(job->upgraded, old);
        bool local = symbol_for(job->body, old) != nullptr;
        if (local ? (other && other != value) || is_retyped(job, old, value)
                  : changes && value != old)
            return false;
        if (local)
            enter(&job->upgraded, old, value);
    }
    return true;
}

static bool note_upgraded_calls(struct job *job) {
    const struct past_instruction *past;
    for (unsigned i = 0; (past = past_at(job->body, i)); i++) {
        const struct statement *statement = job->body->by_past[i];
        if (statement->rewritten && !parser_moves_marker(job, statement, past) &&
            !note_upgraded_operands(job, past))
            return false;
    }
    return true;
}

static bool write_statement(struct job *job, const struct statement *statement) {
    if (statement->kind == STATEMENT_LABEL)
        write_label(job, statement->first);
    const struct past_instruction *past =
        statement->past_count ? past_at(job->body, statement->past + statement->past_count - 1)
                              : nullptr;
    if (past && is_erased(past->value)) {
        patch_erase(job->writer->patches, statement->first->start, statement->last->end);
        return true;
    }
    write_definition(job, statement, past ? past->value : nullptr);
    bool as_parsed = past && !statement->rewritten && !parser_moves_marker(job, statement, past);
    if (as_parsed ? !write_instruction(job, statement, past)
                  : write_uses(job, statement, nullptr) < 0)
        return false;
    for (LLVMValueRef added = past ? past->value : nullptr;
         added && (added = inserted_after(job->body, added));)
        if (!write_inserted(job, statement, added))
            return false;
    return true;
}

static void note_renumbered_blocks(struct job *job) {
    if (!job->spelling.renumbers || !has_address_taken_block(job->body->function))
        return;
    EACH_BLOCK (block, job->body->function) {
        const struct symbol *symbol = symbol_for(job->body, LLVMBasicBlockAsValue(block));
        const char *spelt = new_spelling(&job->spelling, symbol);
        if (spelt)
            note_renumbered_block(job->writer, &job->body->name, symbol->number, spelt);
    }
}

// An inserted instruction is written after the one before it, which a block's first one lacks.
static bool blocks_start_as_before(const struct body *body) {
    EACH_BLOCK (block, body->function)
        if (!past_instruction(body->past, LLVMGetFirstInstruction(block)))
            return false;
    return true;
}

bool write_body(struct writer *writer, const struct body *body) {
    struct job job = {writer, .body = body};
    bool fits = spelling_init(&job.spelling, body) && blocks_start_as_before(body) &&
                note_upgraded_calls(&job);
    for (unsigned i = 0; fits && i < body->statements->len; i++)
        fits = write_statement(&job, &g_array_index(body->statements, struct statement, i));
    note_renumbered_blocks(&job);
    spelling_clear(&job.spelling);
    g_clear_pointer(&job.upgraded, g_hash_table_unref);
    return fits;
}
