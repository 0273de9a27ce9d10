#include "ir/findings.h"

#include "ir/history.h"

#include <limits.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

bool is_ignored(const struct unit *unit, LLVMValueRef subject) {
    LLVMValueRef function = function_of(subject);
    const char *list = function ? string_attribute(function, "amdgpu-fixup-ignore") : nullptr;
    if (!list)
        return false;
    g_auto(GStrv) names = g_strsplit_set(list, ", ", -1);
    return g_strv_contains((const char *const *)names, unit->rule);
}

bool is_faulty(const struct unit *unit, LLVMValueRef value) {
    return g_hash_table_contains(unit->faulty, value);
}

bool claim_fault(struct unit *unit, LLVMValueRef value) {
    return g_hash_table_add(unit->reported, value);
}

static bool has_kind(LLVMMetadataRef node, LLVMMetadataKind kind) {
    return node && LLVMGetMetadataKind(node) == kind;
}

// A repair reports before the verifier has passed the debug information, which LLVM's getters
// trust.
static bool has_sound_location(LLVMValueRef subject) {
    LLVMMetadataRef scope = nullptr;
    if (LLVMIsAFunction(subject))
        scope = LLVMGetSubprogram(subject);
    else if (has_kind(LLVMInstructionGetDebugLoc(subject), LLVMDILocationMetadataKind))
        scope = LLVMDILocationGetScope(LLVMInstructionGetDebugLoc(subject));
    return (has_kind(scope, LLVMDISubprogramMetadataKind) ||
            has_kind(scope, LLVMDILexicalBlockMetadataKind) ||
            has_kind(scope, LLVMDILexicalBlockFileMetadataKind)) &&
           has_kind(LLVMDIScopeGetFile(scope), LLVMDIFileMetadataKind);
}

static void locate(struct unit *unit, LLVMValueRef subject, struct finding *finding) {
    LLVMValueRef function = function_of(subject);
    if (!function || LLVMIsDeclaration(function)) {
        finding->place = (struct place){PLACE_GLOBAL, .global = g_strdup(name_of(subject))};
        finding->place.unnamed = *name_of(subject) ? nullptr : subject;
        return;
    }
    finding->place.function = history_origin(unit->history, function);
    finding->function = g_strdup(label_of(finding->place.function));
    finding->place.kind = subject == function ? PLACE_FUNCTION : PLACE_INSTRUCTION;
    finding->place.definition = history_definition(unit->history, function);
    if (subject != function)
        finding->place.instruction = history_instruction_index(unit->history, subject);

    if (!has_sound_location(subject) || !LLVMGetDebugLocLine(subject))
        return;
    unsigned length;
    const char *file = LLVMGetDebugLocFilename(subject, &length);
    // Debug information that is not yet verified can yield any length.
    if (!length || length > PATH_MAX)
        return;
    finding->source_file = g_strndup(file, length);
    finding->source.line = LLVMGetDebugLocLine(subject);
    finding->source.column = subject == function ? 0 : LLVMGetDebugLocColumn(subject);
}

static bool is_repeat(struct unit *unit, const struct finding *finding) {
    return unit->history->clones->len &&
           !g_hash_table_add(unit->said,
                             g_strdup_printf("%u %u %s", finding->place.definition,
                                             finding->place.instruction, finding->message));
}

[[gnu::format(printf, 4, 0)]]
static bool add(struct unit *unit, LLVMValueRef subject, struct finding finding, const char *format,
                va_list arguments) {
    if (subject && is_ignored(unit, subject))
        return false;
    if (subject && finding.severity == SEVERITY_ERROR && !finding.fixed)
        g_hash_table_add(unit->faulty, subject);
    unsigned *count = finding.fixed ? &unit->tally->fixed : &unit->tally->left;
    *count += !finding.remark;
    if (finding.severity < unit->settings->least_severity ||
        (finding.fixed && !finding.announced && !unit->settings->wants_fixes))
        return true;

    finding.rule = unit->rule;
    finding.message = g_strdup_vprintf(format, arguments);
    if (subject)
        locate(unit, subject, &finding);
    g_ptr_array_add(unit->findings, g_memdup2(&finding, sizeof finding));
    if (is_repeat(unit, &finding))
        g_ptr_array_remove_index(unit->findings, unit->findings->len - 1);
    return true;
}

void report(struct unit *unit, LLVMValueRef subject, enum severity severity, const char *format,
            ...) {
    va_list arguments;
    va_start(arguments, format);
    add(unit, subject, (struct finding){.severity = severity}, format, arguments);
    va_end(arguments);
}

bool report_fix(struct unit *unit, LLVMValueRef subject, enum severity severity, const char *format,
                ...) {
    va_list arguments;
    va_start(arguments, format);
    struct finding finding = {.severity = severity, .fixed = true};
    bool allowed = add(unit, subject, finding, format, arguments);
    va_end(arguments);
    return allowed;
}

bool report_override(struct unit *unit, LLVMValueRef subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    struct finding finding = {.severity = SEVERITY_ERROR, .fixed = true, .announced = true};
    bool allowed = add(unit, subject, finding, format, arguments);
    va_end(arguments);
    return allowed;
}

void report_remark(struct unit *unit, LLVMValueRef subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(unit, subject, (struct finding){.remark = true}, format, arguments);
    va_end(arguments);
}

void report_header(struct unit *unit, enum place_kind line, enum severity severity,
                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(unit, nullptr, (struct finding){.severity = severity, .place.kind = line}, format,
        arguments);
    va_end(arguments);
}

const char *severity_name(enum severity severity) {
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

void finding_free(void *finding) {
    struct finding *self = finding;
    g_free(self->function);
    g_free(self->message);
    g_free(self->place.global);
    g_free(self->source_file);
    g_free(self);
}
