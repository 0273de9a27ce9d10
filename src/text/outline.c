#include "text/outline.h"

struct outline *outline_new(const char *start, const char *end) {
    struct outline *outline = g_new(struct outline, 1);
    *outline = (struct outline){
        .start = start,
        .end = end,
        .entities = g_ptr_array_new_with_free_func(g_free),
        .lexer = {start, end, 0},
        .definitions = g_ptr_array_new(),
        .sure_definitions = G_MAXUINT,
        .globals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
        .groups = g_hash_table_new(nullptr, nullptr),
        .group_uses = g_hash_table_new(nullptr, nullptr),
    };
    outline->upcoming = next_token(&outline->lexer);
    return outline;
}

void outline_free(struct outline *outline) {
    g_ptr_array_unref(outline->entities);
    g_ptr_array_unref(outline->definitions);
    g_hash_table_unref(outline->globals);
    g_hash_table_unref(outline->groups);
    g_hash_table_unref(outline->group_uses);
    g_clear_pointer(&outline->metadata, g_hash_table_unref);
    g_free(outline);
}

static void *group_key(struct outline *outline, struct token group) {
    unsigned number = 0;
    token_number(&group, &number);
    outline->unused_group = MAX(outline->unused_group, number + 1);
    return GUINT_TO_POINTER(number);
}

static void count_group_use(struct token group, void *data) {
    struct outline *outline = data;
    void *key = group_key(outline, group);
    unsigned uses = GPOINTER_TO_UINT(g_hash_table_lookup(outline->group_uses, key));
    g_hash_table_insert(outline->group_uses, key, GUINT_TO_POINTER(uses + 1));
}

static bool starts_entity(const struct token *token, struct lexer after) {
    if (token->kind == TOKEN_END)
        return true;
    if (token->depth)
        return false;
    if (token->kind == TOKEN_WORD && !token_is(token, "target"))
        return token_among(token, " define declare attributes source_filename module uselistorder "
                                  "uselistorder_bb ");
    if (token->kind == TOKEN_PUNCTUATION || token->kind == TOKEN_STRING ||
        token->kind == TOKEN_GROUP)
        return false;
    struct token next = next_token(&after);
    return token_among(&next, token->kind == TOKEN_WORD ? " triple datalayout " : " = ");
}

static enum entity_kind kind_of(const struct token *first, const struct token *second) {
    if (first->kind == TOKEN_METADATA)
        return ENTITY_METADATA;
    if (first->kind == TOKEN_GLOBAL)
        return ENTITY_GLOBAL;
    if (token_among(first, " define declare "))
        return token_is(first, "define") ? ENTITY_DEFINITION : ENTITY_DECLARATION;
    if (token_is(first, "target"))
        return token_is(second, "triple") ? ENTITY_TRIPLE : ENTITY_LAYOUT;
    if (token_among(first, " uselistorder uselistorder_bb "))
        return ENTITY_USE_LIST_ORDER;
    return token_is(first, "attributes") ? ENTITY_GROUP : ENTITY_OTHER;
}

static void file_entity(struct outline *outline, struct entity *entity) {
    g_ptr_array_add(outline->entities, entity);
    unsigned number;
    if (entity->kind == ENTITY_DEFINITION)
        g_ptr_array_add(outline->definitions, entity);
    if (entity->name.kind == TOKEN_GLOBAL) {
        char *key = token_key(&entity->name);
        // An upgrade may delete it, and the module then counts the rest differently.
        if (entity->kind == ENTITY_DEFINITION && g_str_has_prefix(key, "llvm."))
            outline->sure_definitions =
                MIN(outline->sure_definitions, outline->definitions->len - 1);
        g_hash_table_insert(outline->globals, key, entity);
    }
    if (entity->name.kind == TOKEN_LOCAL)
        outline->has_numbered_types |= token_number(&entity->name, &number);
    // Of two groups with one number, the parser keeps the last.
    if (entity->kind == ENTITY_GROUP)
        g_hash_table_insert(outline->groups, group_key(outline, entity->name), entity);
}

static bool scan_entity(struct outline *outline) {
    struct lexer *lexer = &outline->lexer;
    struct token first = outline->upcoming;
    if (first.kind == TOKEN_END)
        return false;
    struct token token = next_token(lexer);
    struct entity *entity = g_new(struct entity, 1);
    *entity = (struct entity){kind_of(&first, &token), first.start, first.end, .name = first};
    bool function = entity->kind == ENTITY_DEFINITION || entity->kind == ENTITY_DECLARATION;

    for (; !starts_entity(&token, *lexer); token = next_token(lexer)) {
        if (token.kind == TOKEN_GROUP && entity->kind == ENTITY_GROUP)
            entity->name = token;
        else if (token.kind == TOKEN_GROUP)
            count_group_use(token, outline);
        if (function && token.kind == TOKEN_GLOBAL && !token.depth &&
            entity->name.kind == TOKEN_WORD)
            entity->name = token;
        // Types and prefix data have braces too, but the body's come last.
        if (!token.depth && token_is(&token, "{")) {
            entity->body = token.start;
            skip_braces(lexer, count_group_use, outline);
        }
        entity->end = lexer->at;
    }
    outline->upcoming = token;
    file_entity(outline, entity);
    return true;
}

void outline_finish(struct outline *outline) {
    while (scan_entity(outline))
        ;
}

const struct entity *outline_definition(struct outline *outline, unsigned index) {
    while (index >= outline->definitions->len)
        if (!scan_entity(outline))
            return nullptr;
    return index < outline->sure_definitions ? outline->definitions->pdata[index] : nullptr;
}

const struct entity *outline_global(struct outline *outline, const char *key) {
    const struct entity *entity = g_hash_table_lookup(outline->globals, key);
    if (entity)
        return entity;
    outline_finish(outline);
    return g_hash_table_lookup(outline->globals, key);
}

const struct entity *outline_named(struct outline *outline, const char *name) {
    g_autofree char *key = name_key(name);
    return outline_global(outline, key);
}

const struct entity *outline_metadata(struct outline *outline, const char *key) {
    if (!outline->metadata) {
        outline_finish(outline);
        outline->metadata = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
        for (unsigned i = 0; i < outline->entities->len; i++) {
            struct entity *entity = outline->entities->pdata[i];
            if (entity->kind != ENTITY_METADATA)
                continue;
            char *name = token_key(&entity->name);
            entity->earlier = g_hash_table_lookup(outline->metadata, name);
            g_hash_table_insert(outline->metadata, name, entity);
        }
    }
    return g_hash_table_lookup(outline->metadata, key);
}

const struct entity *outline_group(struct outline *outline, unsigned number) {
    outline_finish(outline);
    return g_hash_table_lookup(outline->groups, GUINT_TO_POINTER(number));
}

unsigned outline_group_uses(struct outline *outline, unsigned number) {
    outline_finish(outline);
    return GPOINTER_TO_UINT(g_hash_table_lookup(outline->group_uses, GUINT_TO_POINTER(number)));
}

bool outline_has_typed_pointers(struct outline *outline) {
    struct lexer lexer = {outline->start, outline->end, 0};
    for (bool starred = false; !outline->pointers;) {
        struct token token = next_token(&lexer);
        starred |= token_is(&token, "*");
        if (token_is(&token, "ptr") || token.kind == TOKEN_END)
            outline->pointers =
                starred && token.kind == TOKEN_END ? POINTERS_TYPED : POINTERS_OPAQUE;
    }
    return outline->pointers == POINTERS_TYPED;
}

const struct entity *outline_last(struct outline *outline, enum entity_kind kind) {
    outline_finish(outline);
    for (unsigned i = outline->entities->len; i-- > 0;)
        if (((const struct entity *)outline->entities->pdata[i])->kind == kind)
            return outline->entities->pdata[i];
    return nullptr;
}
