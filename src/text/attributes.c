// Writes changed function attributes, inline or in the attribute groups that hold them.
#include "text/writer.h"

static bool is_key(const struct token *token, unsigned depth) {
    return token->kind == TOKEN_STRING && token->depth == depth &&
           !token_among(token - 1, " = section partition gc c ! ");
}

static const struct token *attribute_end(const struct token *key) {
    return token_is(key + 1, "=") ? key + 2 : key;
}

static char *spell_attribute(const char *key, const char *value) {
    g_autofree char *spelt_key = spell_string(key);
    g_autofree char *spelt_value = spell_string(value);
    return *value ? g_strconcat(spelt_key, "=", spelt_value, nullptr) : g_steal_pointer(&spelt_key);
}

struct rewrite {
    LLVMValueRef holder;
    const GPtrArray *keys;
    bool *written;      // by key
    GHashTable *erased; // the starts of tokens
};

static void erase(struct rewrite *rewrite, struct patches *patches, struct span span) {
    patch_erase(patches, span.first->start, span.last->end);
    for (const struct token *token = span.first; token <= span.last; token++)
        g_hash_table_add(rewrite->erased, (void *)token->start);
}

// Patches the changed attributes among the tokens after `place.first`. Returns how many tokens it
// erased, or -1 if it found none to change.
static int rewrite_in(struct rewrite *rewrite, struct patches *patches, struct span place,
                      unsigned depth) {
    int erased = -1;
    for (const struct token *token = place.first + 1; token <= place.last; token++) {
        g_autofree char *key = is_key(token, depth) ? token_text(token) : nullptr;
        unsigned index;
        if (!key ||
            !g_ptr_array_find_with_equal_func((GPtrArray *)rewrite->keys, key, g_str_equal, &index))
            continue;
        rewrite->written[index] = true;
        erased = MAX(erased, 0);
        const struct token *last = attribute_end(token);
        const char *value = string_attribute(rewrite->holder, key);
        if (!value) {
            erase(rewrite, patches, (struct span){token, last});
            erased += (int)(last - token) + 1;
            continue;
        }
        g_autofree char *spelt = last == token ? spell_attribute(key, value) : spell_string(value);
        patch_token(patches, last, spelt);
    }
    return erased;
}

static const char *group_with(struct writer *writer, const char *braces) {
    char *name = g_hash_table_lookup(writer->group_names, braces);
    if (name)
        return name;
    struct outline *outline = writer->outline;
    while (outline_group(outline, outline->unused_group) ||
           outline_group_uses(outline, outline->unused_group))
        outline->unused_group++;
    name = spell_number('#', outline->unused_group++);
    g_hash_table_insert(writer->group_names, g_strdup(braces), name);
    g_ptr_array_add(writer->new_groups, g_strconcat("attributes ", name, " = ", braces, nullptr));
    return name;
}

// A group that others use stays as it is, and the holder gets an edited copy.
static bool rewrite_group(struct writer *writer, struct rewrite *rewrite, const struct token *use) {
    unsigned number = 0;
    token_number(use, &number);
    const struct entity *group = outline_group(writer->outline, number);
    if (!group)
        return true;
    g_autoptr(GArray) tokens = tokenize(group->body, group->end);
    const struct token *open = token_at(tokens, group->body);
    struct span inside = {open, closing_bracket(open) - 1};

    struct patches copy = patches_new(writer->file->start, writer->file->end);
    int erased = rewrite_in(rewrite, &copy, inside, 1);
    g_autofree char *braces = erased < 0 ? nullptr : patches_render(&copy, group->body, group->end);
    patches_clear(&copy);
    if (!braces)
        return erased < 0;

    if (erased == inside.last - inside.first) // the parser refuses an empty group
        erase(rewrite, writer->patches, (struct span){use, use});
    else if (!writer->text_is_shared && outline_group_uses(writer->outline, number) == 1)
        patch(writer->patches, group->body, group->end, braces, nullptr);
    else
        patch_token(writer->patches, use, group_with(writer, braces));
    return true;
}

// Attributes come after unnamed_addr and the address space, and before all else.
static const char *insertion_point(const struct rewrite *rewrite, struct span place) {
    const struct token *last = place.first;
    if (token_among(last + 1, " unnamed_addr local_unnamed_addr "))
        last++;
    if (last < place.last && token_is(last + 1, "addrspace"))
        last = closing_bracket(last + 2);
    for (const struct token *token = last + 1; token <= place.last; token++) {
        if (token_among(token, " section partition comdat gc prefix prologue personality ") ||
            token->kind == TOKEN_METADATA)
            break;
        if (!g_hash_table_contains(rewrite->erased, token->start))
            last = token;
    }
    return last->end;
}

bool write_attributes(struct writer *writer, struct span place, LLVMValueRef holder) {
    const struct changes *changes = history_changes(writer->history, holder);
    const GPtrArray *keys = changes->attributes;
    g_autofree bool *written = g_new0(bool, keys ? keys->len : 1);
    g_autoptr(GHashTable) erased = g_hash_table_new(nullptr, nullptr);
    struct rewrite rewrite = {holder, keys, written, erased};
    if (keys)
        rewrite_in(&rewrite, writer->patches, place, place.first->depth);
    for (const struct token *token = place.first; keys && token <= place.last; token++)
        if (token->kind == TOKEN_GROUP && !rewrite_group(writer, &rewrite, token))
            return false;

    const char *end = insertion_point(&rewrite, place);
    g_autoptr(GString) added = g_string_new(nullptr);
    EACH_ITEM (const char *, flag, changes->flags)
        g_string_append_printf(added, " %s", flag);
    for (unsigned i = 0; keys && i < keys->len; i++) {
        const char *value = written[i] ? nullptr : string_attribute(holder, keys->pdata[i]);
        g_autofree char *spelt = value ? spell_attribute(keys->pdata[i], value) : nullptr;
        if (spelt)
            g_string_append_printf(added, " %s", spelt);
    }
    if (added->len)
        patch(writer->patches, end, end, added->str, *end == '!' || *end == '{' ? " " : "",
              nullptr);
    return true;
}
