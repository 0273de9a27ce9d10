// From bytes to a module, as opt and llc would read them.
#pragma once

#include "driver/input.h"
#include "ir/shim.h"
#include "ir/unit.h"

struct parsed {
    LLVMContextRef context;
    LLVMModuleRef module;
    struct shim_slots *slots;
    bool is_amdgpu;
    bool layout_assumed; // the input has neither a layout nor a triple to imply one

    char *problem;
    const char *problem_at; // in the text, or null
};

// Once, before any parsing.
void parser_init(void);
// False if the input is no module. Clear `parsed` either way.
bool parse(struct parsed *parsed, const struct input *input, const char *name,
           const struct settings *settings);
void parsed_clear(struct parsed *parsed);
