// Writes the references that change wherever they stand: to renamed functions and, in a clone, to
// the metadata of which it has its own copy.
#include "text/writer.h"

#include "ir/shim.h"

#include <string.h>

static unsigned copy_number(const struct writer *writer, const struct token *token) {
    unsigned number;
    if (!writer->metadata_copies || token->kind != TOKEN_METADATA || !token_number(token, &number))
        return 0;
    return GPOINTER_TO_UINT(g_hash_table_lookup(writer->metadata_copies, GUINT_TO_POINTER(number)));
}

char *spell_metadata(const struct writer *writer, const struct token *token) {
    unsigned number = copy_number(writer, token);
    return number ? g_strdup_printf("!%u", number)
                  : g_strndup(token->start, token->end - token->start);
}

void write_references(struct writer *writer, const char *start, const char *end) {
    bool renames = g_hash_table_size(writer->renames) > 0;
    if (!renames && !(writer->metadata_copies && g_hash_table_size(writer->metadata_copies)))
        return;
    struct lexer lexer = {start, end, 0};
    for (struct token token; (token = next_token(&lexer)).kind != TOKEN_END;) {
        g_autofree char *key = renames && token.kind == TOKEN_GLOBAL ? token_key(&token) : NULL;
        g_autofree char *copy = copy_number(writer, &token) ? spell_metadata(writer, &token) : NULL;
        const char *spelt = key ? g_hash_table_lookup(writer->renames, key) : copy;
        if (spelt)
            patch_token_if_free(writer->patches, &token, spelt);
    }
}

// Several numbers can stand for one node.
static void note_slot(LLVMMetadataRef node, unsigned number, void *data) {
    struct writer *writer = data;
    GSList *numbers = g_hash_table_lookup(writer->metadata_numbers, node);
    g_hash_table_steal(writer->metadata_numbers, node);
    g_hash_table_insert(writer->metadata_numbers, node,
                        g_slist_prepend(numbers, GUINT_TO_POINTER(number)));
    writer->unused_metadata = MAX(writer->unused_metadata, number + 1);
}

static int ascending(const void *a, const void *b) {
    return (*(const unsigned *)a > *(const unsigned *)b) -
           (*(const unsigned *)a < *(const unsigned *)b);
}

static bool copy_node(struct writer *writer, unsigned number) {
    g_autofree char *key = number_key(number);
    const struct entity *node = outline_metadata(writer->outline, key);
    if (!node)
        return false;
    struct patches *outer = writer->patches;
    struct patches copy = patches_new(writer->file->start, writer->file->end);
    writer->patches = &copy;
    write_references(writer, node->start, node->end);
    writer->patches = outer;
    char *text = patches_render(&copy, node->start, node->end);
    patches_clear(&copy);
    if (text)
        g_ptr_array_add(writer->new_metadata, text);
    return text != NULL;
}

bool copy_metadata(struct writer *writer, const GPtrArray *nodes) {
    if (nodes->len && !g_hash_table_size(writer->metadata_numbers))
        shim_slots_visit(writer->slots, note_slot, writer);
    // A node with no number is spelt inline, and is copied with the text that holds it.
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(unsigned));
    EACH_ITEM (LLVMMetadataRef, node, nodes)
        for (GSList *link = g_hash_table_lookup(writer->metadata_numbers, node); link;
             link = link->next)
            g_array_append_vals(numbers, &(unsigned){GPOINTER_TO_UINT(link->data)}, 1);
    g_array_sort(numbers, ascending);
    for (unsigned i = 0; i < numbers->len; i++)
        g_hash_table_insert(writer->metadata_copies,
                            GUINT_TO_POINTER(g_array_index(numbers, unsigned, i)),
                            GUINT_TO_POINTER(writer->unused_metadata++));
    for (unsigned i = 0; i < numbers->len; i++)
        if (!copy_node(writer, g_array_index(numbers, unsigned, i)))
            return false;
    return true;
}

// The parser refuses a use-list order once the number of uses is different. It carries no meaning.
void drop_use_list_orders(struct writer *writer, const struct entity *entity) {
    if (entity->kind == ENTITY_USE_LIST_ORDER)
        patch_erase(writer->patches, entity->start, entity->end);
    if (entity->kind != ENTITY_DEFINITION || !mentions_use_list_order(entity->body, entity->end))
        return;
    g_autoptr(GArray) tokens = tokenize(entity->body, entity->end);
    const struct token *token = token_at(tokens, entity->body);
    const struct token *close = closing_bracket(token);
    while (token < close && !token_is(token, "uselistorder"))
        token++;
    if (token < close)
        patch_erase(writer->patches, token->start, close[-1].end);
}

bool mentions_use_list_order(const char *start, const char *end) {
    return memmem(start, end - start, "uselistorder", strlen("uselistorder")) != NULL;
}

// Clears the "kernel" entries in !nvvm.annotations of the functions that became kernels. LLVM 22
// removes them as it reads, so the history cannot know of them.
void clear_kernel_annotations(struct writer *writer, GHashTable *kernel_keys) {
    const struct entity *list = outline_metadata(writer->outline, "nvvm.annotations");
    if (!list)
        return;
    struct lexer lexer = {list->name.end, list->end, 0};
    for (struct token reference; (reference = next_token(&lexer)).kind != TOKEN_END;) {
        g_autofree char *key = reference.kind == TOKEN_METADATA ? token_key(&reference) : NULL;
        const struct entity *node = key ? outline_metadata(writer->outline, key) : NULL;
        if (!node)
            continue;
        g_autoptr(GArray) tokens = tokenize(node->start, node->end);
        const struct token *token = token_at(tokens, node->start);
        while (token->kind != TOKEN_END && token->kind != TOKEN_GLOBAL)
            token++;
        g_autofree char *function = token->kind == TOKEN_GLOBAL ? token_key(token) : NULL;
        if (!function || !g_hash_table_contains(kernel_keys, function))
            continue;
        for (; token->kind != TOKEN_END; token++)
            if (token_is(token, "\"kernel\"") && token_is(token + 1, ",") &&
                token_is(token + 2, "i32"))
                patch_token_if_free(writer->patches, token + 3, "0");
    }
}
