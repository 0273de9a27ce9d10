#include "text/splice.h"

#include "text/spelling.h"
#include "text/writer.h"

#include <string.h>
#include <sys/uio.h>

struct splice {
    struct patches patches;
    GArray *pieces;
    GPtrArray *reprinted;
};

const GArray *splice_pieces(const struct splice *splice) { return splice->pieces; }

const GPtrArray *splice_reprinted(const struct splice *splice) { return splice->reprinted; }

void splice_free(struct splice *splice) {
    patches_clear(&splice->patches);
    g_array_unref(splice->pieces);
    g_ptr_array_unref(splice->reprinted);
    g_free(splice);
}

static const struct entity *entity_for(struct writer *writer, LLVMValueRef function) {
    g_autofree char *key = name_key(name_of(function));
    if (LLVMIsDeclaration(function))
        return *key ? outline_global(writer->outline, key) : nullptr;
    const struct entity *entity =
        outline_definition(writer->outline, history_definition(writer->history, function));
    if (!entity || !entity->body || entity->name.kind != TOKEN_GLOBAL)
        return nullptr;
    g_autofree char *written = token_key(&entity->name);
    bool same_name = *name_of(function) && !history_changes(writer->history, function)->linkage;
    return same_name && strcmp(key, written) != 0 ? nullptr : entity;
}

// The printer would give other numbers to parameters that have gaps in theirs.
static bool numbers_parameters_plainly(const struct entity *entity, LLVMValueRef function) {
    g_autoptr(GArray) tokens = tokenize(entity->name.end, entity->body);
    const struct token *open = token_at(tokens, entity->name.end);
    struct span parameter = {};
    for (unsigned i = 0, next = 0, number;
         i < LLVMCountParams(function) && next_in_list(open, &parameter); i++) {
        const struct token *name = parameter_name(parameter);
        if (name && token_number(name, &number) && number != next)
            return false;
        next += !*name_of(LLVMGetParam(function, i));
    }
    return true;
}

// LLVM's printer numbers metadata, groups, types and unnamed globals its own way, so only a body
// with none of them can go into the user's text.
static bool reprint_body(struct writer *writer, const struct entity *entity,
                         LLVMValueRef function) {
    outline_finish(writer->outline);
    if (writer->outline->has_numbered_types || has_address_taken_block(function) ||
        !numbers_parameters_plainly(entity, function))
        return false;
    char *printed = LLVMPrintValueToString(function);
    struct outline *own = outline_new(printed, printed + strlen(printed));
    const struct entity *fresh = outline_definition(own, 0);
    g_autoptr(GArray) tokens = tokenize(fresh->name.end, fresh->end);
    const struct token *parameters = token_at(tokens, fresh->name.end);
    const struct token *body = token_at(tokens, fresh->body);
    bool fits = true;
    unsigned number;
    for (const struct token *token = parameters; token->kind != TOKEN_END; token++)
        if (token <= closing_bracket(parameters) || token >= body)
            fits &= token->kind == TOKEN_LOCAL || token->kind == TOKEN_LABEL ||
                    token->kind == TOKEN_WORD || token->kind == TOKEN_STRING ||
                    !token_number(token, &number);
    if (fits) {
        g_auto(GStrv) lines = g_strsplit(g_strchomp(printed + (fresh->body - printed)), "\n", -1);
        g_autofree char *text = g_strjoinv(line_ending(writer->file, entity->body), lines);
        patch(writer->patches, entity->body, entity->end, text, nullptr);
    }
    outline_free(own);
    LLVMDisposeMessage(printed);
    return fits;
}

static bool write_function(struct writer *writer, LLVMValueRef function, GPtrArray *reprinted) {
    const struct entity *entity = entity_for(writer, function);
    if (!entity || !write_header(writer, entity, function))
        return false;
    if (!history_changes(writer->history, function)->body)
        return true;

    unsigned mark = writer->patches->list->len;
    struct body *body = body_new(entity, function, history_body(writer->history, function));
    // A NUL byte is space to the parser, but would cut short a token that is copied.
    bool fits =
        body && !memchr(entity->body, '\0', entity->end - entity->body) && write_body(writer, body);
    g_clear_pointer(&body, body_free);
    if (fits)
        return true;
    g_array_set_size(writer->patches->list, mark);
    g_ptr_array_add(reprinted, function);
    return reprint_body(writer, entity, function);
}

static bool write_clone(struct writer *writer, const struct clone *clone, GPtrArray *reprinted) {
    const struct entity *origin = entity_for(writer, clone->function);
    // A blockaddress in the copy would name the origin.
    if (!origin || has_address_taken_block(clone->origin))
        return false;
    struct patches own = patches_new(writer->file->start, writer->file->end);
    writer->patches = &own;
    writer->text_is_shared = true;
    bool fits = copy_metadata(writer, clone->metadata) &&
                write_function(writer, clone->function, reprinted);
    drop_use_list_orders(writer, origin);
    write_references(writer, origin->start, origin->end);
    g_autofree char *text = fits ? patches_render(&own, origin->start, origin->end) : nullptr;
    patches_clear(&own);
    writer->patches = writer->file;
    g_clear_pointer(&writer->metadata_copies, g_hash_table_unref);
    if (!text)
        return false;
    patch_paragraph_after(writer->file, origin->start, origin->end, text);
    return true;
}

static bool write_functions(struct writer *writer, GPtrArray *reprinted, LLVMValueRef *current) {
    const GPtrArray *clones = writer->history->clones;
    g_autoptr(GHashTable) copies = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) origins = g_hash_table_new(nullptr, nullptr);
    // Each clone went right after its origin, so the latest comes first.
    for (unsigned i = clones->len; i-- > 0;) {
        const struct clone *clone = clones->pdata[i];
        g_hash_table_add(copies, clone->function);
        g_hash_table_add(origins, clone->origin);
        *current = clone->origin;
        if (!write_clone(writer, clone, reprinted))
            return false;
    }
    EACH_ITEM (LLVMValueRef, function, writer->history->touched) {
        *current = function;
        writer->text_is_shared = g_hash_table_contains(origins, function);
        if (!g_hash_table_contains(copies, function) &&
            !write_function(writer, function, reprinted))
            return false;
    }
    *current = nullptr;
    return true;
}

static bool erase_absorbed_aliases(struct writer *writer) {
    EACH_ITEM (LLVMValueRef, function, writer->history->renames) {
        const struct entity *alias = outline_named(writer->outline, name_of(function));
        const struct entity *definition = entity_for(writer, function);
        // The rest of the text knows a function that is spelt `@""` by its number.
        if (!alias || !definition || token_is(&definition->name, "@\"\""))
            return false;
        patch_erase(writer->file, alias->start, alias->end);
        g_hash_table_insert(writer->renames, token_key(&definition->name),
                            spell_name('@', name_of(function)));
    }
    return true;
}

static void follow_new_kernels(struct writer *writer) {
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    EACH_ITEM (LLVMValueRef, function, writer->history->touched)
        if (history_changes(writer->history, function)->convention && is_kernel(function))
            g_hash_table_add(keys, token_key(&entity_for(writer, function)->name));
    // An annotation of an alias comes to name the kernel that absorbs it.
    EACH_ITEM (LLVMValueRef, function, writer->history->renames)
        g_hash_table_add(keys, name_key(name_of(function)));
    if (g_hash_table_size(keys))
        clear_kernel_annotations(writer, keys);
}

// New entities go after the last of their kind.
static void append_entities(struct writer *writer, GPtrArray *texts, enum entity_kind kind) {
    const struct entity *last = texts->len ? outline_last(writer->outline, kind) : nullptr;
    if (!last)
        return;
    // As in the module, a new declaration follows all the other functions.
    const struct entity *definition =
        kind == ENTITY_DECLARATION ? outline_last(writer->outline, ENTITY_DEFINITION) : nullptr;
    g_ptr_array_add(texts, nullptr);
    g_autofree char *text = g_strjoinv(line_ending(writer->file, last->end), (char **)texts->pdata);
    if (definition && definition->start > last->start)
        patch_paragraph_after(writer->file, definition->start, definition->end, text);
    else
        patch_line_after(writer->file, last->start, last->end, text);
}

static bool write_module(struct writer *writer, GPtrArray *reprinted, LLVMValueRef *misfit) {
    struct outline *outline = writer->outline;
    if (!erase_absorbed_aliases(writer) || !write_functions(writer, reprinted, misfit))
        return false;
    follow_new_kernels(writer);
    write_references(writer, outline->start, outline->end);
    append_entities(writer, writer->new_declarations, ENTITY_DECLARATION);
    append_entities(writer, writer->new_groups, ENTITY_GROUP);
    append_entities(writer, writer->new_metadata, ENTITY_METADATA);
    if (mentions_use_list_order(outline->start, outline->end)) {
        outline_finish(outline);
        EACH_ITEM (const struct entity *, entity, outline->entities)
            drop_use_list_orders(writer, entity);
    }
    return true;
}

struct splice *splice_new(struct outline *outline, struct history *history,
                          const struct shim_slots *slots, LLVMValueRef *misfit) {
    struct splice *splice = g_new(struct splice, 1);
    *splice = (struct splice){patches_new(outline->start, outline->end),
                              g_array_new(false, false, sizeof(struct iovec)), g_ptr_array_new()};
    g_autoptr(GHashTable) renames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) blocks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) group_names =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) types = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    g_autoptr(GHashTable) edited_groups = g_hash_table_new_full(
        g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, edited_group_free);
    g_autoptr(GHashTable) declared = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) metadata_numbers =
        g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)g_slist_free);
    g_autoptr(GPtrArray) new_groups = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) new_declarations = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) new_metadata = g_ptr_array_new_with_free_func(g_free);
    struct writer writer = {
        .history = history,
        .outline = outline,
        .file = &splice->patches,
        .patches = &splice->patches,
        .renames = renames,
        .blocks = blocks,
        .types = types,
        .edited_groups = edited_groups,
        .group_names = group_names,
        .declared = declared,
        .new_groups = new_groups,
        .new_declarations = new_declarations,
        .new_metadata = new_metadata,
        .slots = slots,
        .metadata_numbers = metadata_numbers,
    };
    *misfit = nullptr;
    if (write_module(&writer, splice->reprinted, misfit) &&
        patches_apply(&splice->patches, outline->start, outline->end, splice->pieces))
        return splice;
    splice_free(splice);
    return nullptr;
}

// The declaration of a lifetime marker that has a size gives none in a module whose markers do not.
static bool is_declared(struct outline *outline, LLVMValueRef function) {
    const struct entity *entity = outline_named(outline, name_of(function));
    if (!entity || !marks_lifetime(function))
        return entity != nullptr;
    g_autoptr(GArray) tokens = tokenize(entity->name.end, entity->end);
    return list_length(token_at(tokens, entity->name.end)) == LLVMCountParams(function);
}

void drop_implied_declarations(struct outline *outline, struct history *history) {
    GHashTableIter uncalled;
    g_hash_table_iter_init(&uncalled, history->uncalled);
    for (void *function; g_hash_table_iter_next(&uncalled, &function, nullptr);) {
        if (LLVMGetFirstUse(function) || is_declared(outline, function))
            continue;
        g_hash_table_iter_remove(&uncalled);
        LLVMDeleteFunction(function);
    }
}
