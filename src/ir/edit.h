// The only ways in which a rule changes IR. Each one leaves a record for the text writer.
#pragma once

#include "ir/unit.h"

void edit_set_operand(struct unit *unit, LLVMValueRef instruction, unsigned index,
                      LLVMValueRef value);
void edit_set_callee(struct unit *unit, LLVMValueRef call, LLVMValueRef callee);
// Gives all uses of an instruction to `replacement`, and erases it.
void edit_replace(struct unit *unit, LLVMValueRef instruction, LLVMValueRef replacement);
// Inserts a freeze or a cast of an instruction right after it, named after it with `suffix`.
LLVMValueRef edit_insert_unary(struct unit *unit, LLVMValueRef operand, LLVMOpcode opcode,
                               LLVMTypeRef type, const char *suffix);
// Moves an alloca to another address space. A cast takes over its name and uses, and is returned.
LLVMValueRef edit_move_alloca(struct unit *unit, LLVMValueRef alloca, unsigned space,
                              const char *suffix);

// `holder` is a function or a call.
void edit_set_convention(struct unit *unit, LLVMValueRef holder, unsigned convention);
// A null value removes the attribute.
void edit_set_attribute(struct unit *unit, LLVMValueRef holder, const char *key, const char *value);
// Adds an attribute that has no value, such as `convergent`.
void edit_add_flag(struct unit *unit, LLVMValueRef holder, const char *name);
// Attaches the empty metadata node.
void edit_add_marker(struct unit *unit, LLVMValueRef instruction, const char *kind);

// Makes an internal copy, named after the function with `suffix`.
LLVMValueRef edit_clone(struct unit *unit, LLVMValueRef function, const char *suffix);
// Each alias goes, and the function that it names takes its name, linkage and uses.
void edit_absorb_aliases(struct unit *unit, const GPtrArray *aliases);
// Clears the "kernel" entry at `index` of a node of !nvvm.annotations.
void edit_clear_annotation(struct unit *unit, LLVMValueRef node, unsigned index);
