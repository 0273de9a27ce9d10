#include "text/locate.h"

#include "text/body.h"

#include <string.h>

struct cursor {
    const char *at;
    struct position position;
};

static struct position advance(struct cursor *cursor, const char *to) {
    for (const char *feed; (feed = memchr(cursor->at, '\n', to - cursor->at));
         cursor->at = feed + 1)
        cursor->position = (struct position){cursor->position.line + 1, 1};
    for (; cursor->at < to; cursor->at++)
        cursor->position.column += (*cursor->at & 0xC0) != 0x80; // not a UTF-8 continuation
    return cursor->position;
}

struct position position_in(const char *text, const char *at) {
    return advance(&(struct cursor){text, {1, 1}}, at);
}

struct located {
    struct finding *finding;
    const char *start, *end;
};

struct search {
    struct outline *outline;
    struct history *history;
    LLVMValueRef function; // whose body was read last
    struct body *body;
    GHashTable *unnamed; // from variable to entity
};

static bool is_unnamed_variable(const struct entity *entity) {
    unsigned number;
    if (entity->kind != ENTITY_GLOBAL ||
        !(token_number(&entity->name, &number) || token_is(&entity->name, "@\"\"")))
        return false;
    struct lexer lexer = {entity->start, entity->end, 0};
    for (struct token token; (token = next_token(&lexer)).kind != TOKEN_END;)
        if (token_among(&token, " global constant "))
            return true;
    return false;
}

// The module has its variables in the order of the text.
static GHashTable *match_unnamed(struct outline *outline, LLVMModuleRef module) {
    GHashTable *entities = g_hash_table_new(nullptr, nullptr);
    outline_finish(outline);
    size_t next = 0;
    EACH_GLOBAL (variable, module) {
        if (*name_of(variable))
            continue;
        struct entity *entity = item_at(outline->entities, next++);
        while (entity && !is_unnamed_variable(entity))
            entity = item_at(outline->entities, next++);
        g_hash_table_insert(entities, variable, entity);
    }
    return entities;
}

static const struct entity *entity_at(struct search *search, const struct place *place) {
    struct outline *outline = search->outline;
    if (place->unnamed && !search->unnamed)
        search->unnamed = match_unnamed(outline, search->history->module);
    if (place->unnamed)
        return g_hash_table_lookup(search->unnamed, place->unnamed);
    if (place->kind == PLACE_TRIPLE || place->kind == PLACE_LAYOUT)
        return outline_last(outline, place->kind == PLACE_TRIPLE ? ENTITY_TRIPLE : ENTITY_LAYOUT);
    if (place->kind != PLACE_GLOBAL)
        return outline_definition(outline, place->definition);
    return outline_named(outline, place->global);
}

static struct located locate(struct search *search, struct finding *finding) {
    const struct place *place = &finding->place;
    const struct entity *entity = entity_at(search, place);
    if (!entity)
        return (struct located){};
    if (place->kind == PLACE_TRIPLE || place->kind == PLACE_LAYOUT)
        return (struct located){finding, entity->start, entity->end};

    if (place->kind == PLACE_INSTRUCTION && place->function != search->function) {
        g_clear_pointer(&search->body, body_free);
        search->function = place->function;
        search->body =
            body_new(entity, place->function, history_body(search->history, place->function));
    }
    if (place->kind != PLACE_INSTRUCTION || !search->body)
        return (struct located){finding, entity->name.start, entity->name.end};
    const struct statement *statement = search->body->by_past[place->instruction];
    return (struct located){finding, statement->first->start, statement->last->end};
}

static int in_text_order(const void *a, const void *b) {
    const char *first = ((const struct located *)a)->start;
    const char *second = ((const struct located *)b)->start;
    return (first > second) - (first < second);
}

void locate_findings(struct outline *outline, struct history *history, const GPtrArray *findings) {
    struct search search = {.outline = outline, .history = history};
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(struct located));
    EACH_ITEM (struct finding *, finding, findings) {
        struct located located = locate(&search, finding);
        if (located.finding)
            g_array_append_val(found, located);
    }
    g_clear_pointer(&search.body, body_free);
    g_clear_pointer(&search.unnamed, g_hash_table_unref);

    g_array_sort(found, in_text_order);
    struct cursor cursor = {outline->start, {1, 1}};
    for (unsigned i = 0; i < found->len; i++) {
        struct located located = g_array_index(found, struct located, i);
        located.finding->text = located.start;
        located.finding->start = advance(&cursor, located.start);
        struct cursor ahead = cursor;
        located.finding->end = advance(&ahead, located.end);
    }
}
