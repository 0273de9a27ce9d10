#include "driver/verify.h"

#include "ir/shim.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

static constexpr int LONGEST_COMPLAINT = 400;
static constexpr int MOST_SINGLY_WITH_DEBUG_INFO = 3;

// A complaint is a line of prose, and then the values at fault, one to a line.
static char *first_complaint(char *complaints) {
    g_auto(GStrv) lines = g_strsplit(complaints, "\n", 3);
    LLVMDisposeMessage(complaints);
    if (!lines[0])
        return nullptr;
    bool is_value = lines[1] && !g_ascii_isupper(*lines[1]) && strcmp(lines[0], lines[1]) != 0;
    const char *value = is_value ? g_strstrip(lines[1]) : "";
    return g_strdup_printf("%.*s%s%.*s", LONGEST_COMPLAINT, lines[0], *value ? ": " : "",
                           LONGEST_COMPLAINT, value);
}

struct verdict verify_module(LLVMModuleRef module) {
    struct verdict verdict = {};
    char *complaints = shim_verify_module(module, &verdict.invalid, &verdict.broken_debug_info);
    for (const char *at = complaints; *at; at++)
        verdict.length += *at == '\n';
    verdict.complaint = first_complaint(complaints);
    return verdict;
}

static struct verdict verify_function(LLVMValueRef function) {
    struct verdict verdict = {};
    if (!LLVMIsDeclaration(function))
        verdict.complaint = first_complaint(shim_verify_function(function, &verdict.invalid));
    return verdict;
}

// With debug information, each function's check walks all that its compile unit holds.
bool edits_need_whole_module(const struct history *history) {
    return history->touched->len > MOST_SINGLY_WITH_DEBUG_INFO &&
           LLVMGetNamedMetadataNumOperands(history->module, "llvm.dbg.cu");
}

struct verdict verify_edits(const struct history *history) {
    if (edits_need_whole_module(history))
        return verify_module(history->module);
    EACH_ITEM (LLVMValueRef, function, history->touched) {
        struct verdict verdict = verify_function(function);
        if (verdict.invalid)
            return verdict;
    }
    return (struct verdict){};
}

LLVMValueRef find_invalid_function(LLVMModuleRef module, char **complaint) {
    LLVMStripModuleDebugInfo(module);
    EACH_FUNCTION (function, module) {
        struct verdict verdict = verify_function(function);
        if (!verdict.invalid)
            continue;
        g_free(*complaint);
        *complaint = verdict.complaint;
        return function;
    }
    return nullptr;
}
