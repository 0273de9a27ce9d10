#include "driver/parse.h"

#include "ir/target.h"
#include "ir/versions.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Support.h>
#include <llvm/Config/llvm-config.h>
#include <stdlib.h>
#include <string.h>

void parser_init(void) {
    // Otherwise the readers verify any module with debug information, and abort if it is invalid.
    static const char *const arguments[] = {"amdgpu-fixup", "-disable-auto-upgrade-debug-info"};
    LLVMParseCommandLineOptions(G_N_ELEMENTS(arguments), arguments, nullptr);
}

static void note_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *data) {
    struct parsed *parsed = data;
    if (parsed->problem || LLVMGetDiagInfoSeverity(diagnostic) != LLVMDSError)
        return;
    char *description = LLVMGetDiagInfoDescription(diagnostic);
    parsed->problem = g_strdup_printf("damaged or truncated bitcode: %s", description);
    LLVMDisposeMessage(description);
}

static void open_context(struct parsed *parsed) {
    parsed->context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(parsed->context, note_diagnostic, parsed);
}

void parsed_clear(struct parsed *parsed) {
    g_clear_pointer(&parsed->slots, shim_slots_free);
    g_clear_pointer(&parsed->context, LLVMContextDispose);
    g_free(parsed->problem);
    *parsed = (struct parsed){};
}

struct layout_choice {
    bool may_assume, assumed;
};

// Default alignments come from the layout, so a module without one needs AMDGPU's from the start.
static const char *choose_layout(const char *triple, const char *layout, void *data) {
    struct layout_choice *choice = data;
    choice->assumed = !*layout && !*triple && choice->may_assume;
    return choice->assumed || (!*layout && is_amdgpu_triple(triple)) ? AMDGPU_LAYOUT : layout;
}

// The name stands in a comment of printed IR, which a line break would end.
static void name_module(LLVMModuleRef module, const char *name) {
    g_autofree char *one_line = g_strdelimit(g_strdup(name), "\r\n", ' ');
    LLVMSetModuleIdentifier(module, one_line, strlen(one_line));
}

static bool parse_text(struct parsed *parsed, const struct input *input, const char *name,
                       struct layout_choice *choice) {
    open_context(parsed);
    parsed->module = LLVMModuleCreateWithNameInContext(name, parsed->context);
    parsed->slots = shim_slots_new();
    struct shim_syntax_error error;
    const char *end = input->bytes + input->size;
    bool parses = shim_parse_text(parsed->module, input->text, end - input->text, parsed->slots,
                                  choose_layout, choice, &error);
    if (!parses) {
        g_free(parsed->problem);
        parsed->problem = g_strdup(error.message);
        parsed->problem_at =
            error.position >= input->text && error.position <= end ? error.position : nullptr;
    }
    LLVMDisposeMessage(error.message);
    return parses;
}

// LLVM often reads such bitcode without a complaint, but may mistake what it means.
static char *describe_newer_producer(const struct input *input) {
    char *producer = shim_bitcode_producer(input->bytes, input->size);
    const char *version = g_str_has_prefix(producer, "LLVM") ? producer + strlen("LLVM") : "";
    char *description = nullptr;
    if (strtol(version, nullptr, 10) > LLVM_VERSION_MAJOR)
        description = g_strdup_printf("the bitcode was written by LLVM %s, which is newer than the "
                                      "LLVM " LLVM_VERSION_STRING " of this build; use a build for "
                                      "that LLVM",
                                      version);
    LLVMDisposeMessage(producer);
    return description;
}

static bool name_holds_nul(LLVMValueRef global) {
    size_t length;
    const char *name = LLVMGetValueName2(global, &length);
    return length && memchr(name, '\0', length);
}

// The reader and the verifier let these pass, but printed IR that has one does not parse.
static bool any_name_holds_nul(LLVMModuleRef module) {
    bool found = false;
    EACH_FUNCTION (function, module)
        found |= name_holds_nul(function);
    EACH_GLOBAL (variable, module)
        found |= name_holds_nul(variable);
    EACH_ALIAS (alias, module)
        found |= name_holds_nul(alias);
    return found;
}

static bool parse_bitcode(struct parsed *parsed, const struct input *input, const char *name,
                          struct layout_choice *choice) {
    parsed->problem = describe_newer_producer(input);
    if (parsed->problem)
        return false;
    open_context(parsed);
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(input->bytes, input->size, name, false);
    bool parses = !LLVMParseBitcodeInContext2(parsed->context, buffer, &parsed->module);
    LLVMDisposeMemoryBuffer(buffer);
    if (parses && any_name_holds_nul(parsed->module)) {
        parsed->problem = g_strdup("damaged bitcode: a symbol's name holds a NUL byte");
        return false;
    }
    const char *layout = parses ? LLVMGetDataLayoutStr(parsed->module) : nullptr;
    if (layout && (!*layout || is_made_up_layout(layout)))
        LLVMSetDataLayout(parsed->module, choose_layout(LLVMGetTarget(parsed->module), "", choice));
    return parses;
}

static bool parse_with(struct parsed *parsed, const struct input *input, const char *name,
                       struct layout_choice choice) {
    if (!(input->text ? parse_text : parse_bitcode)(parsed, input, name, &choice))
        return false;
    name_module(parsed->module, name);
    parsed->layout_assumed = choice.assumed;
    return true;
}

bool parse(struct parsed *parsed, const struct input *input, const char *name,
           const struct settings *settings) {
    if (!parse_with(parsed, input, name, (struct layout_choice){.may_assume = true}))
        return false;
    parsed->is_amdgpu = is_amdgpu_module(parsed->module, settings, parsed->layout_assumed);
    if (parsed->is_amdgpu || !parsed->layout_assumed)
        return true;
    parsed_clear(parsed);
    return parse_with(parsed, input, name, (struct layout_choice){.may_assume = false});
}
