// The top-level entities of a text module. It is scanned only as far as each question needs.
#pragma once

#include "text/lexer.h"

enum entity_kind {
    ENTITY_OTHER,
    ENTITY_DEFINITION,
    ENTITY_DECLARATION,
    ENTITY_GLOBAL, // a variable or an alias
    ENTITY_GROUP,
    ENTITY_METADATA,
    ENTITY_TRIPLE,
    ENTITY_LAYOUT,
    ENTITY_USE_LIST_ORDER,
};

struct entity {
    enum entity_kind kind;
    const char *start, *end;
    struct token name;
    const char *body;             // the `{` of a definition
    const struct entity *earlier; // named metadata can be defined in several parts
};

struct outline {
    const char *start, *end;
    GPtrArray *entities;
    unsigned unused_group; // the least number above all that are mentioned
    bool has_numbered_types;

    enum { POINTERS_UNKNOWN, POINTERS_OPAQUE, POINTERS_TYPED } pointers;
    struct lexer lexer;
    struct token upcoming;
    GPtrArray *definitions;
    unsigned sure_definitions; // how many the module has at the same index
    GHashTable *globals, *groups, *metadata, *group_uses;
};

struct outline *outline_new(const char *start, const char *end);
void outline_free(struct outline *outline);
// Scans the rest, which the public fields need.
void outline_finish(struct outline *outline);

// Each of these returns null for what the text does not have.
const struct entity *outline_definition(struct outline *outline, unsigned index);
const struct entity *outline_global(struct outline *outline, const char *key);
// The same by a name as the module has it.
const struct entity *outline_named(struct outline *outline, const char *name);
const struct entity *outline_metadata(struct outline *outline, const char *key);
const struct entity *outline_group(struct outline *outline, unsigned number);
const struct entity *outline_last(struct outline *outline, enum entity_kind kind);
unsigned outline_group_uses(struct outline *outline, unsigned number);
// Whether the text is for an LLVM that writes `i8*` and cannot read `ptr`.
bool outline_has_typed_pointers(struct outline *outline);
