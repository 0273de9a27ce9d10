#include "ir/history.h"

static void changes_free(void *data) {
    struct changes *changes = data;
    g_clear_pointer(&changes->attributes, g_ptr_array_unref);
    g_clear_pointer(&changes->flags, g_ptr_array_unref);
    g_clear_pointer(&changes->markers, g_ptr_array_unref);
    g_free(changes);
}

static void body_free(void *data) {
    struct past_body *body = data;
    g_array_unref(body->instructions);
    g_ptr_array_unref(body->operands);
    g_hash_table_unref(body->indices);
    g_free(body);
}

static void clone_free(void *data) {
    g_ptr_array_unref(((struct clone *)data)->metadata);
    g_free(data);
}

static void instruction_free(void *data) { LLVMDeleteInstruction(data); }

struct history *history_new(LLVMModuleRef module, bool keeps_bodies) {
    struct history *history = g_new0(struct history, 1);
    history->module = module;
    history->keeps_bodies = keeps_bodies;
    history->origins = g_ptr_array_new();
    history->touched = g_ptr_array_new();
    history->changes = g_hash_table_new_full(nullptr, nullptr, nullptr, changes_free);
    history->bodies = g_hash_table_new_full(nullptr, nullptr, nullptr, body_free);
    history->clones = g_ptr_array_new_with_free_func(clone_free);
    history->renames = g_ptr_array_new();
    history->erased = g_ptr_array_new_with_free_func(instruction_free);
    history->uncalled = g_hash_table_new(nullptr, nullptr);
    history->names = g_string_chunk_new(4096);
    return history;
}

void history_free(struct history *history) {
    g_ptr_array_unref(history->origins);
    g_ptr_array_unref(history->touched);
    g_hash_table_unref(history->changes);
    g_hash_table_unref(history->bodies);
    g_clear_pointer(&history->definitions, g_hash_table_unref);
    g_ptr_array_unref(history->clones);
    g_ptr_array_unref(history->renames);
    g_ptr_array_unref(history->erased);
    g_hash_table_unref(history->uncalled);
    g_string_chunk_free(history->names);
    g_free(history);
}

// Files a body whose operands are in place, and points each instruction at its own.
static struct past_body *add_body(struct history *history, LLVMValueRef function,
                                  GArray *instructions, GPtrArray *operands) {
    struct past_body *body = g_new(struct past_body, 1);
    *body = (struct past_body){instructions, operands, g_hash_table_new(nullptr, nullptr)};
    size_t next = 0;
    for (unsigned i = 0; i < instructions->len; i++) {
        struct past_instruction *past = &g_array_index(instructions, struct past_instruction, i);
        past->operands = past->operand_count ? (LLVMValueRef *)operands->pdata + next : nullptr;
        next += past->operand_count;
        g_hash_table_insert(body->indices, past->value, GUINT_TO_POINTER(i + 1));
    }
    g_hash_table_insert(history->bodies, function, body);
    return body;
}

struct past_body *history_body(struct history *history, LLVMValueRef function) {
    struct past_body *body = g_hash_table_lookup(history->bodies, function);
    if (body)
        return body;
    unsigned count = 0;
    unsigned operand_count = 0;
    EACH_INSTRUCTION (instruction, function) {
        count++;
        operand_count += LLVMGetNumOperands(instruction);
    }
    GArray *instructions = g_array_sized_new(false, false, sizeof(struct past_instruction), count);
    GPtrArray *operands = g_ptr_array_new();
    g_ptr_array_set_size(operands, (int)operand_count);
    void **operand = operands->pdata;
    EACH_INSTRUCTION (instruction, function) {
        const char *name = name_of(instruction);
        struct past_instruction past = {
            .value = instruction,
            .block = LLVMGetInstructionParent(instruction),
            .type = LLVMTypeOf(instruction),
            .name = *name ? g_string_chunk_insert(history->names, name) : "",
            .operand_count = LLVMGetNumOperands(instruction),
            .intrinsic =
                is_call(instruction) ? LLVMGetIntrinsicID(LLVMGetCalledValue(instruction)) : 0,
        };
        for (unsigned i = 0; i < past.operand_count; i++)
            *operand++ = LLVMGetOperand(instruction, i);
        g_array_append_val(instructions, past);
    }
    return add_body(history, function, instructions, operands);
}

struct past_instruction *past_instruction(const struct past_body *body, LLVMValueRef instruction) {
    unsigned index = GPOINTER_TO_UINT(g_hash_table_lookup(body->indices, instruction));
    return index ? &g_array_index(body->instructions, struct past_instruction, index - 1) : nullptr;
}

unsigned history_instruction_index(struct history *history, LLVMValueRef instruction) {
    const struct past_body *body = history_body(history, function_of(instruction));
    for (; instruction; instruction = LLVMGetPreviousInstruction(instruction)) {
        unsigned index = GPOINTER_TO_UINT(g_hash_table_lookup(body->indices, instruction));
        if (index)
            return index - 1;
    }
    return 0;
}

unsigned history_definition(struct history *history, LLVMValueRef function) {
    if (!history->definitions) {
        history->definitions = g_hash_table_new(nullptr, nullptr);
        EACH_FUNCTION (each, history->module) {
            if (LLVMIsDeclaration(each))
                continue;
            g_hash_table_insert(history->definitions, each,
                                GUINT_TO_POINTER(history->origins->len));
            g_ptr_array_add(history->origins, each);
        }
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(history->definitions, function));
}

LLVMValueRef history_origin(struct history *history, LLVMValueRef function) {
    unsigned definition = history_definition(history, function);
    return history->origins->pdata[definition];
}

const struct changes *history_changes(const struct history *history, LLVMValueRef value) {
    return g_hash_table_lookup(history->changes, value);
}

static struct changes *changes_for(struct history *history, LLVMValueRef value) {
    struct changes *changes = g_hash_table_lookup(history->changes, value);
    if (!changes) {
        changes = g_new0(struct changes, 1);
        g_hash_table_insert(history->changes, value, changes);
        if (LLVMIsAFunction(value))
            g_ptr_array_add(history->touched, value);
    }
    return changes;
}

struct changes *history_touch(struct history *history, LLVMValueRef value) {
    history->edit_count++;
    LLVMValueRef function = function_of(value);
    if (function != value) {
        changes_for(history, function)->body = true;
        // Findings count instructions from the first body seen, so only text needs the true past.
        if (history->keeps_bodies)
            history_body(history, function);
    }
    return changes_for(history, value);
}

void history_note(struct history *history, GPtrArray **list, const char *name) {
    if (!*list)
        *list = g_ptr_array_new();
    char *interned = g_string_chunk_insert_const(history->names, name);
    if (!g_ptr_array_find(*list, interned, nullptr))
        g_ptr_array_add(*list, interned);
}

void history_note_successor(struct history *history, LLVMValueRef old, LLVMValueRef successor) {
    if (!history->keeps_bodies)
        return;
    struct past_body *body = history_body(history, function_of(old));
    struct past_instruction *past = past_instruction(body, old);
    if (past) {
        past->successor = successor;
        return;
    }
    for (unsigned i = 0; i < body->instructions->len; i++) {
        past = &g_array_index(body->instructions, struct past_instruction, i);
        if (past->successor == old)
            past->successor = successor;
    }
}

static GPtrArray *copy_list(GPtrArray *list) {
    return list ? g_ptr_array_copy(list, nullptr, nullptr) : nullptr;
}

static void inherit_changes(struct history *history, LLVMValueRef from, LLVMValueRef to) {
    const struct changes *changes = history_changes(history, from);
    if (!changes)
        return;
    struct changes *copy = changes_for(history, to);
    *copy = *changes;
    copy->attributes = copy_list(changes->attributes);
    copy->flags = copy_list(changes->flags);
    copy->markers = copy_list(changes->markers);
}

static void *counterpart(GHashTable *counterparts, void *value) {
    void *found = g_hash_table_lookup(counterparts, value);
    return found ? found : value;
}

// A clone is written from its origin's text, so its past is the origin's past.
static void inherit_body(struct history *history, LLVMValueRef origin, LLVMValueRef clone) {
    g_autoptr(GHashTable) counterparts = g_hash_table_new(nullptr, nullptr);
    for (unsigned i = 0; i < LLVMCountParams(origin); i++)
        g_hash_table_insert(counterparts, LLVMGetParam(origin, i), LLVMGetParam(clone, i));
    LLVMValueRef copy = first_instruction(clone);
    EACH_INSTRUCTION (instruction, origin) {
        g_hash_table_insert(counterparts, instruction, copy);
        g_hash_table_insert(counterparts, LLVMGetInstructionParent(instruction),
                            LLVMGetInstructionParent(copy));
        inherit_changes(history, instruction, copy);
        copy = next_instruction(copy);
    }

    const struct past_body *body = history_body(history, origin);
    GArray *instructions = g_array_copy(body->instructions);
    for (unsigned i = 0; i < instructions->len; i++) {
        struct past_instruction *past = &g_array_index(instructions, struct past_instruction, i);
        past->value = counterpart(counterparts, past->value);
        past->block = counterpart(counterparts, past->block);
        past->successor = counterpart(counterparts, past->successor);
    }
    GPtrArray *operands = copy_list(body->operands);
    for (unsigned i = 0; i < operands->len; i++)
        operands->pdata[i] = counterpart(counterparts, operands->pdata[i]);
    add_body(history, clone, instructions, operands);
}

void history_note_clone(struct history *history, struct clone clone) {
    unsigned definition = history_definition(history, clone.origin);
    g_hash_table_insert(history->definitions, clone.function, GUINT_TO_POINTER(definition));
    inherit_changes(history, clone.origin, clone.function);
    // An origin with no recorded past is as the input had it, and so is its clone.
    if (g_hash_table_contains(history->bodies, clone.origin))
        inherit_body(history, clone.origin, clone.function);
    g_ptr_array_add(history->clones, g_memdup2(&clone, sizeof clone));
}
