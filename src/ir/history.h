// The record that the edit functions keep: what changed, and how it looked in the input.
#pragma once

#include "ir/values.h"

struct past_instruction {
    LLVMValueRef value; // has no parent once erased
    LLVMBasicBlockRef block;
    LLVMTypeRef type;
    const char *name;
    LLVMValueRef *operands; // for comparing only: a global among them may be gone
    unsigned operand_count;
    unsigned intrinsic;     // the ID of the one that it called, or 0
    LLVMValueRef successor; // what took over its uses, those in debug records included
};

// A function's body as the input had it.
struct past_body {
    GArray *instructions; // of struct past_instruction
    GPtrArray *operands;  // the storage behind theirs
    GHashTable *indices;  // from instruction to index + 1
};

// Which properties of a function or an instruction were set. The module has their new values.
struct changes {
    bool convention;
    bool linkage;
    bool body;
    GPtrArray *attributes; // keys of string attributes, set or removed
    GPtrArray *flags;      // names of attributes without a value, added
    GPtrArray *markers;    // kinds of empty metadata, added
};

struct clone {
    LLVMValueRef function, origin;
    GPtrArray *metadata; // the origin's nodes of which the clone has its own copy
};

struct history {
    LLVMModuleRef module;
    bool keeps_bodies;
    unsigned edit_count;
    GPtrArray *touched;      // functions, in the order of their first edit
    GHashTable *changes;     // from function or instruction to struct changes
    GHashTable *bodies;      // from function to struct past_body
    GHashTable *definitions; // from function to index
    GPtrArray *origins;      // and back
    GPtrArray *clones;       // of struct clone
    GPtrArray *renames;      // functions that took the name of an alias, which is gone
    GPtrArray *erased;       // instructions, kept so that their addresses stay unique
    GHashTable *uncalled;    // functions that lost a call
    GStringChunk *names;
};

struct history *history_new(LLVMModuleRef module, bool keeps_bodies);
void history_free(struct history *history);

// Call before editing a function or an instruction; says where to note what changes.
struct changes *history_touch(struct history *history, LLVMValueRef value);
void history_note(struct history *history, GPtrArray **list, const char *name);
void history_note_successor(struct history *history, LLVMValueRef old, LLVMValueRef successor);
// Call right after cloning; takes the clone's metadata list.
void history_note_clone(struct history *history, struct clone clone);

// Null if nothing was set.
const struct changes *history_changes(const struct history *history, LLVMValueRef value);
struct past_body *history_body(struct history *history, LLVMValueRef function);
// Null for an instruction that the input did not have.
struct past_instruction *past_instruction(const struct past_body *body, LLVMValueRef instruction);
// The index in the input of a function with a body; a clone has that of its origin.
unsigned history_definition(struct history *history, LLVMValueRef function);
// The function of the input that a function is, or is a clone of.
LLVMValueRef history_origin(struct history *history, LLVMValueRef function);
// An inserted instruction has the index of the one before it.
unsigned history_instruction_index(struct history *history, LLVMValueRef instruction);
