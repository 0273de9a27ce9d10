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
    return number ? spell_number('!', number) : g_strndup(token->start, token->end - token->start);
}

static char *block_key(const struct token *function, unsigned number) {
    g_autofree char *key = token_key(function);
    return g_strdup_printf("%u %s", number, key);
}

void note_renumbered_block(struct writer *writer, const struct token *function, unsigned number,
                           const char *spelt) {
    g_hash_table_insert(writer->blocks, block_key(function, number), g_strdup(spelt));
}

static void write_block_address(struct writer *writer, struct lexer after_keyword) {
    enum { OPEN, FUNCTION, COMMA, BLOCK, PART_COUNT };
    struct token parts[PART_COUNT];
    for (unsigned i = 0; i < PART_COUNT; i++)
        parts[i] = next_token(&after_keyword);
    unsigned number;
    if (!token_number(&parts[BLOCK], &number))
        return;
    g_autofree char *key = block_key(&parts[FUNCTION], number);
    const char *spelt = g_hash_table_lookup(writer->blocks, key);
    if (spelt)
        patch_token_if_free(writer->patches, &parts[BLOCK], spelt);
}

void write_references(struct writer *writer, const char *start, const char *end) {
    bool renames = g_hash_table_size(writer->renames) > 0;
    if (!renames && !g_hash_table_size(writer->blocks) && !writer->metadata_copies)
        return;
    struct lexer lexer = {start, end, 0};
    for (struct token token; (token = next_token(&lexer)).kind != TOKEN_END;) {
        g_autofree char *key = renames && token.kind == TOKEN_GLOBAL ? token_key(&token) : nullptr;
        g_autofree char *copy =
            copy_number(writer, &token) ? spell_metadata(writer, &token) : nullptr;
        const char *spelt = key ? g_hash_table_lookup(writer->renames, key) : copy;
        if (spelt)
            patch_token_if_free(writer->patches, &token, spelt);
        if (token_is(&token, "blockaddress"))
            write_block_address(writer, lexer);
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

static const struct entity *numbered_node(struct writer *writer, unsigned number) {
    g_autofree char *key = number_key(number);
    return outline_metadata(writer->outline, key);
}

// The count can wrap around.
static unsigned take_metadata_number(struct writer *writer) {
    while (!writer->unused_metadata || numbered_node(writer, writer->unused_metadata))
        writer->unused_metadata++;
    return writer->unused_metadata++;
}

static bool copy_node(struct writer *writer, unsigned number) {
    const struct entity *node = numbered_node(writer, number);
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
    return text != nullptr;
}

bool copy_metadata(struct writer *writer, const GPtrArray *nodes) {
    if (!nodes->len)
        return true;
    if (!g_hash_table_size(writer->metadata_numbers))
        shim_slots_visit(writer->slots, note_slot, writer);
    // A node with no number is spelt inline, and is copied with the text that holds it.
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(unsigned));
    EACH_ITEM (LLVMMetadataRef, node, nodes)
        for (GSList *link = g_hash_table_lookup(writer->metadata_numbers, node); link;
             link = link->next)
            g_array_append_vals(numbers, &(unsigned){GPOINTER_TO_UINT(link->data)}, 1);
    g_array_sort(numbers, ascending);
    for (unsigned i = 0; i < numbers->len; i++)
        enter(&writer->metadata_copies, GUINT_TO_POINTER(g_array_index(numbers, unsigned, i)),
              GUINT_TO_POINTER(take_metadata_number(writer)));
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
    return memmem(start, end - start, "uselistorder", strlen("uselistorder")) != nullptr;
}

static bool is_metadata_string(struct span part, const char *text) {
    g_autofree char *string = part.last->kind == TOKEN_STRING ? token_text(part.last) : nullptr;
    return g_strcmp0(string, text) == 0;
}

static void clear_annotation(struct writer *writer, const struct entity *node,
                             GHashTable *kernel_keys) {
    g_autoptr(GArray) tokens = tokenize(node->body, node->end);
    const struct token *open = token_at(tokens, node->body);
    struct span value = {};
    bool named = next_in_list(open, &value) && value.last->kind == TOKEN_GLOBAL;
    g_autofree char *function = named ? token_key(value.last) : nullptr;
    if (!function || !g_hash_table_contains(kernel_keys, function))
        return;
    while (next_in_list(open, &value)) {
        bool kernel = is_metadata_string(value, "kernel");
        if (next_in_list(open, &value) && kernel && *value.first->start == 'i' &&
            value.last == value.first + 1 && !token_among(value.last, " 0 false ")) {
            patch_token_if_free(writer->patches, value.first, "i32");
            patch_token_if_free(writer->patches, value.last, "0");
        }
    }
}

// Clears the "kernel" entries in !nvvm.annotations of the functions that became kernels. LLVM 22
// removes them as it reads, so the history cannot know of them.
void clear_kernel_annotations(struct writer *writer, GHashTable *kernel_keys) {
    for (const struct entity *list = outline_metadata(writer->outline, "nvvm.annotations"); list;
         list = list->earlier) {
        struct lexer lexer = {list->name.end, list->end, 0};
        for (struct token token; (token = next_token(&lexer)).kind != TOKEN_END;) {
            unsigned number;
            bool numbered = token.kind == TOKEN_METADATA && token_number(&token, &number);
            const struct entity *node = numbered ? numbered_node(writer, number) : nullptr;
            if (node && node->body)
                clear_annotation(writer, node, kernel_keys);
        }
    }
}
