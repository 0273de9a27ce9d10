// Runs all rules on a text module. The spliced text must parse to the module that they left, and
// keep every comment. With FUZZ_NO_REPRINTING set, falling back to LLVM's printer is a fault too.
#include "fuzz.h"

#include "driver/guard.h"
#include "driver/parse.h"
#include "driver/verify.h"
#include "rules/rules.h"
#include "text/locate.h"
#include "text/patches.h"
#include "text/splice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct trial {
    GString *text;
    struct settings settings;
    struct parsed parsed;
    struct unit *unit;
    char *expected; // null if there is nothing to splice
};

static void fail(const char *what, const char *details) {
    fprintf(stderr, "%s\n%s\n", what, details);
    exit(1);
}

static bool load(struct parsed *parsed, const char *text, size_t size,
                 const struct settings *settings) {
    return parse(parsed, &(struct input){text, size, .text = text}, "fuzz", settings);
}

static struct verdict verdict_on(LLVMModuleRef module) {
    struct verdict verdict = verify_module(module);
    g_clear_pointer(&verdict.complaint, g_free);
    return verdict;
}

static bool is_valid(LLVMModuleRef module) {
    struct verdict verdict = verdict_on(module);
    return !verdict.invalid && !verdict.broken_debug_info;
}

static char *printed(LLVMModuleRef module) {
    char *text = LLVMPrintModuleToString(module);
    char *copy = g_strdup(text);
    LLVMDisposeMessage(text);
    return copy;
}

static bool is_annotation(const char *line) {
    return g_str_has_prefix(line, "!nvvm.annotations") ||
           (*line == '!' && strstr(line, "!\"kernel\""));
}

static void blank_node_numbers(char *line) {
    char *out = line;
    for (const char *at = line; *at; at++)
        if (!g_ascii_isdigit(*at) || out[-1] != '!')
            *out++ = *at;
    *out = '\0';
}

// A module once printed and parsed, without its intrinsics' declarations, which the parser adds and
// moves as it likes, and its kernel annotations, which LLVM 22 hides from the rules.
static char *normal_form(LLVMModuleRef module, const struct settings *settings) {
    g_autofree char *text = printed(module);
    struct parsed parsed = {};
    char *form = nullptr;
    if (load(&parsed, text, strlen(text), settings)) {
        EACH_FUNCTION (function, parsed.module) {
            if (!LLVMGetIntrinsicID(function))
                continue;
            for (unsigned kind = 1; kind <= LLVMGetLastEnumAttributeKind(); kind++)
                LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, kind);
        }
        g_autofree char *whole = printed(parsed.module);
        // Cleared annotations can merge, which renumbers the other metadata.
        bool annotated = strstr(whole, "!\"kernel\"");
        GString *kept = g_string_new(nullptr);
        char *rest;
        for (char *line = strtok_r(whole, "\n", &rest); line;
             line = strtok_r(nullptr, "\n", &rest)) {
            if (annotated && *line == '!')
                blank_node_numbers(line);
            if (!(g_str_has_prefix(line, "declare") && strstr(line, "@llvm.")) &&
                !(annotated && is_annotation(line)))
                g_string_append_printf(kept, "%s\n", line);
        }
        form = g_string_free(kept, false);
    }
    parsed_clear(&parsed);
    return form;
}

static bool run_rules(struct unit *unit, bool repairs) {
    static struct tally tally;
    for (unsigned i = 0; i < RULE_COUNT; i++) {
        unit->rule = rules[i]->name;
        unit->tally = &tally;
        if (!rules[i]->opt_in && rules[i]->repairs == repairs)
            rules[i]->run(unit);
    }
    return is_valid(unit->module);
}

static void prepare(void *data) {
    struct trial *trial = data;
    if (!load(&trial->parsed, trial->text->str, trial->text->len, &trial->settings) ||
        !trial->parsed.is_amdgpu || verdict_on(trial->parsed.module).broken_debug_info)
        return;
    trial->unit = unit_new(trial->parsed.module, &trial->settings, true);
    if (!run_rules(trial->unit, true) || !run_rules(trial->unit, false) ||
        !trial->unit->history->edit_count)
        return;
    trial->expected = normal_form(trial->parsed.module, &trial->settings);
}

// Only a list of predecessors may change.
static void check_comments(const GString *before, const GString *after) {
    const char *end = before->str + before->len;
    struct lexer lexer = {before->str, end, 0};
    const char *found = after->str;
    for (const char *at = before->str; at < end; at = lexer.at) {
        for (const char *token = next_token(&lexer).start; at < token; at++) {
            size_t length = comment_end(at, end) - at;
            if (length && !g_str_has_prefix(at, "; preds = "))
                found = memmem(found, after->str + after->len - found, at, length);
            if (!found)
                fail("a comment is lost:", at);
            at += length ? length - 1 : 0;
        }
    }
}

static void check_text(const struct trial *trial, const struct splice *splice) {
    size_t size;
    g_autofree char *joined = join_pieces(splice_pieces(splice), &size);
    g_autoptr(GString) text = g_string_new_len(joined, (gssize)size);
    struct parsed parsed = {};
    bool valid = load(&parsed, text->str, text->len, &trial->settings) && is_valid(parsed.module);
    g_autofree char *actual = valid ? normal_form(parsed.module, &trial->settings) : nullptr;
    parsed_clear(&parsed);
    bool reprints = splice_reprinted(splice)->len > 0;
    // The driver checks that a text with reprinted functions parses.
    if (actual ? strcmp(actual, trial->expected) != 0 : !reprints)
        fail("the spliced text is not the edited module:", text->str);
    if (!reprints)
        check_comments(trial->text, text);
}

static void check(void *data) {
    struct trial *trial = data;
    struct outline *outline = outline_new(trial->text->str, trial->text->str + trial->text->len);
    LLVMValueRef misfit;
    struct splice *splice = splice_new(outline, trial->unit->history, trial->parsed.slots, &misfit);
    if ((!splice || splice_reprinted(splice)->len) && getenv("FUZZ_NO_REPRINTING"))
        fail("the text cannot take the edits:", trial->text->str);
    if (splice)
        check_text(trial, splice);
    g_clear_pointer(&splice, splice_free);
    drop_implied_declarations(outline, trial->unit->history);
    locate_findings(outline, trial->unit->history, trial->unit->findings);
    outline_free(outline);
}

static void clean_up(void *data) {
    struct trial *trial = data;
    g_clear_pointer(&trial->unit, unit_free);
    parsed_clear(&trial->parsed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // LLVMFuzzerInitialize would be too early: libFuzzer sets its signal handlers after it.
    static bool started;
    if (!started) {
        parser_init();
        guard_install();
        started = true;
    }
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    struct trial trial = {
        text, .settings = {.linked = size % 2, .allowed_undefined = none, .wants_fixes = true}};
    // LLVM itself crashes or loops on some damaged input.
    budget_begin(size, false);
    if (guarded(prepare, &trial).kind)
        return -1;
    g_autofree char *expected = trial.expected;
    struct crash crash = expected ? guarded(check, &trial) : (struct crash){};
    if (crash.kind)
        fail("crash:", crash.reason);
    guarded(clean_up, &trial);
    budget_end();
    return expected ? 0 : -1;
}

// LLVM's parser reads past an inline assembly constraint that has `@` and no digit after it.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,misc-use-internal-linkage)
const char *__asan_default_suppressions(void) {
    return "interceptor_via_fun:ConstraintInfo::Parse";
}
