// What the parts of the text writer share. A function that returns false has met text that does not
// fit the module; its patches are then thrown away.
#pragma once

#include "text/body.h"
#include "text/patches.h"

struct writer {
    struct history *history;
    struct outline *outline;
    struct patches *file;    // for the whole text
    struct patches *patches; // for the function at hand: the file's, or a clone's own
    bool text_is_shared;     // the function at hand is written more than once
    GHashTable *renames;     // from a function's old key to its new spelling
    GHashTable *blocks; // from the key of a renumbered block with a blockaddress to its spelling
    GHashTable *types;  // from a type to its spelling

    GHashTable *edited_groups; // from some settings and a group to the result

    // What is added at the top level.
    GHashTable *group_names; // from a new attribute group's text to its `#N`
    GHashTable *declared;    // intrinsics
    GPtrArray *new_groups, *new_declarations, *new_metadata;

    const struct shim_slots *slots;
    GHashTable *metadata_numbers; // from node to the list of its numbers
    GHashTable *metadata_copies;  // in a clone, from a node's number to its copy's; else null
    unsigned unused_metadata;
};

// header.c

// Linkage, name, convention and attributes.
bool write_header(struct writer *writer, const struct entity *entity, LLVMValueRef function);
// Where the convention stands or would stand.
void write_convention(struct writer *writer, const struct token *at, unsigned convention);
// Null for an unnamed function. The caller frees it.
char *spell_callee(struct writer *writer, LLVMValueRef callee);
// Gives an argument or a parameter another pointer type.
bool write_pointer_type(struct patches *patches, struct span argument, LLVMTypeRef type);
// Declares `callee` if the text declares the overload that `old` names.
bool write_declaration(struct writer *writer, const struct token *old, LLVMValueRef callee);
// Null for a type that has no spelling apart from its module.
const char *spell_type(struct writer *writer, LLVMTypeRef type);

// attributes.c

// `place` runs from the token before the function attributes to the last one that may be of them.
bool write_attributes(struct writer *writer, struct span place, LLVMValueRef holder);
void edited_group_free(void *group);

// references.c

void write_references(struct writer *writer, const char *start, const char *end);
// Has each blockaddress of a numbered block take its new spelling.
void note_renumbered_block(struct writer *writer, const struct token *function, unsigned number,
                           const char *spelt);
char *spell_metadata(const struct writer *writer, const struct token *token);
// Numbers and writes a clone's copies of the nodes.
bool copy_metadata(struct writer *writer, const GPtrArray *nodes);
bool mentions_use_list_order(const char *start, const char *end);
void drop_use_list_orders(struct writer *writer, const struct entity *entity);
void clear_kernel_annotations(struct writer *writer, GHashTable *kernel_keys);

// instructions.c

bool write_body(struct writer *writer, const struct body *body);
