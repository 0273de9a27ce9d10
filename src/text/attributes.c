// Writes changed function attributes, inline or in the attribute groups that hold them.
#include "text/writer.h"

static bool is_key(const struct token *token, unsigned depth) {
    return token->kind == TOKEN_STRING && token->depth == depth &&
           !token_among(token - 1, " = section partition gc c ! ");
}

static const struct token *attribute_end(const struct token *key) {
    return token_is(key + 1, "=") ? key + 2 : key;
}

// The value is null for an attribute that goes.
struct setting {
    const char *key, *value;
};

static char *spell_attribute(struct setting setting) {
    g_autofree char *key = spell_string(setting.key);
    g_autofree char *value = spell_string(setting.value);
    return *setting.value ? g_strconcat(key, "=", value, nullptr) : g_steal_pointer(&key);
}

struct rewrite {
    struct setting *settings;
    unsigned count;
    bool *written;      // by setting
    GHashTable *erased; // the starts of tokens
};

static void erase(struct rewrite *rewrite, struct patches *patches, struct span span) {
    patch_erase(patches, span.first->start, span.last->end);
    for (const struct token *token = span.first; token <= span.last; token++)
        enter(&rewrite->erased, token->start, rewrite);
}

static unsigned setting_for(const struct rewrite *rewrite, const struct token *key) {
    g_autofree char *text = token_text(key);
    unsigned index = 0;
    while (index < rewrite->count && strcmp(rewrite->settings[index].key, text) != 0)
        index++;
    return index;
}

// Patches the changed attributes among the tokens after `place.first`. Returns how many tokens it
// erased, or -1 if it found none to change.
static int rewrite_in(struct rewrite *rewrite, struct patches *patches, struct span place,
                      unsigned depth) {
    int erased = -1;
    for (const struct token *token = place.first + 1; token <= place.last; token++) {
        unsigned index = is_key(token, depth) ? setting_for(rewrite, token) : rewrite->count;
        if (index == rewrite->count)
            continue;
        rewrite->written[index] = true;
        erased = MAX(erased, 0);
        const struct token *last = attribute_end(token);
        struct setting setting = rewrite->settings[index];
        if (!setting.value) {
            erase(rewrite, patches, (struct span){token, last});
            erased += (int)(last - token) + 1;
            continue;
        }
        g_autofree char *spelt =
            last == token ? spell_attribute(setting) : spell_string(setting.value);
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

struct edited_group {
    char *braces; // null if the group has none of the attributes
    bool emptied;
    bool written[]; // by setting
};

void edited_group_free(void *group) {
    g_free(((struct edited_group *)group)->braces);
    g_free(group);
}

// Null if the text cannot take the edits.
static struct edited_group *edit_group(struct writer *writer, const struct rewrite *wanted,
                                       const struct entity *group) {
    g_autoptr(GArray) tokens = tokenize(group->body, group->end);
    const struct token *open = token_at(tokens, group->body);
    struct span inside = {open, closing_bracket(open) - 1};

    g_autofree struct edited_group *edited =
        g_malloc0(sizeof *edited + wanted->count * sizeof(bool));
    struct rewrite rewrite = {wanted->settings, wanted->count, .written = edited->written};
    struct patches copy = patches_new(writer->file->start, writer->file->end);
    int erased = rewrite_in(&rewrite, &copy, inside, 1);
    edited->braces = erased < 0 ? nullptr : patches_render(&copy, group->body, group->end);
    edited->emptied = erased == inside.last - inside.first;
    patches_clear(&copy);
    g_clear_pointer(&rewrite.erased, g_hash_table_unref);
    return edited->braces || erased < 0 ? g_steal_pointer(&edited) : nullptr;
}

// Many functions make the same edits to one group. Equal settings have their texts at the same
// addresses, since the history interns the keys and LLVM the attributes.
static const struct edited_group *edited_group(struct writer *writer, struct rewrite *rewrite,
                                               const struct entity *group) {
    rewrite->settings[rewrite->count] = (struct setting){.key = group->start};
    g_autoptr(GBytes) edits =
        g_bytes_new(rewrite->settings, (rewrite->count + 1) * sizeof(struct setting));
    struct edited_group *edited = g_hash_table_lookup(writer->edited_groups, edits);
    if (edited)
        return edited;
    edited = edit_group(writer, rewrite, group);
    if (edited)
        g_hash_table_insert(writer->edited_groups, g_steal_pointer(&edits), edited);
    return edited;
}

// A group that others use stays as it is, and the holder gets an edited copy.
static bool rewrite_group(struct writer *writer, struct rewrite *rewrite, const struct token *use) {
    unsigned number = 0;
    token_number(use, &number);
    const struct entity *group = outline_group(writer->outline, number);
    const struct edited_group *edited = group ? edited_group(writer, rewrite, group) : nullptr;
    if (!edited || !edited->braces)
        return edited || !group;

    for (unsigned i = 0; i < rewrite->count; i++)
        rewrite->written[i] |= edited->written[i];
    if (edited->emptied) // the parser refuses an empty group
        erase(rewrite, writer->patches, (struct span){use, use});
    else if (!writer->text_is_shared && outline_group_uses(writer->outline, number) == 1)
        patch(writer->patches, group->body, group->end, edited->braces, nullptr);
    else
        patch_token(writer->patches, use, group_with(writer, edited->braces));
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
        if (!look_up(rewrite->erased, token->start))
            last = token;
    }
    return last->end;
}

static void add_unwritten(struct patches *patches, const struct rewrite *rewrite, const char *at,
                          const GPtrArray *flags) {
    unsigned before = patches->list->len;
    EACH_ITEM (const char *, flag, flags)
        patch(patches, at, at, " ", flag, nullptr);
    for (unsigned i = 0; i < rewrite->count; i++) {
        if (rewrite->written[i] || !rewrite->settings[i].value)
            continue;
        g_autofree char *spelt = spell_attribute(rewrite->settings[i]);
        patch(patches, at, at, " ", spelt, nullptr);
    }
    if (patches->list->len > before && (*at == '!' || *at == '{'))
        patch(patches, at, at, " ", nullptr);
}

bool write_attributes(struct writer *writer, struct span place, LLVMValueRef holder) {
    const struct changes *changes = history_changes(writer->history, holder);
    unsigned count = changes->attributes ? changes->attributes->len : 0;
    // One more setting leaves room to name a group.
    g_autofree struct setting *settings = g_new(struct setting, count + 1);
    g_autofree bool *written = g_new0(bool, count + 1);
    for (unsigned i = 0; i < count; i++) {
        const char *key = changes->attributes->pdata[i];
        settings[i] = (struct setting){key, string_attribute(holder, key)};
    }
    struct rewrite rewrite = {settings, count, .written = written};
    rewrite_in(&rewrite, writer->patches, place, place.first->depth);
    bool fits = true;
    for (const struct token *token = place.first; count && fits && token <= place.last; token++)
        fits = token->kind != TOKEN_GROUP || rewrite_group(writer, &rewrite, token);
    add_unwritten(writer->patches, &rewrite, insertion_point(&rewrite, place), changes->flags);
    g_clear_pointer(&rewrite.erased, g_hash_table_unref);
    return fits;
}
