// Our own JSON (docs/reports.md) and SARIF 2.1.0. Each finding takes one line.
#include "report/formats.h"

#include "rules/rules.h"

#include <jansson.h>

static json_t *text_or_null(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : nullptr;
    return valid ? json_string_nocheck(valid) : json_null();
}

static int append_bytes(const char *bytes, size_t size, void *out) {
    g_string_append_len(out, bytes, (gssize)size);
    return 0;
}

// A tree for each finding would take longer than all else, so `lead` spells the keys and brackets.
static void put(GString *out, const char *lead, json_t *value) {
    g_string_append(out, lead);
    json_dump_callback(value, append_bytes, out, JSON_ENCODE_ANY);
    json_decref(value);
}

static bool is_plain(const char *text) {
    while (*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\')
        text++;
    return !*text;
}

static void put_plain(GString *out, const char *lead, const char *text) {
    append_all(out, lead, "\"", text, "\"", nullptr);
}

// jansson takes longer over a text that needs no escapes than it takes to find the fault.
static void put_text(GString *out, const char *lead, const char *text) {
    if (text && is_plain(text))
        put_plain(out, lead, text);
    else
        put(out, lead, text_or_null(text));
}

static void put_number(GString *out, const char *lead, unsigned number) {
    g_string_append(out, lead);
    if (number)
        append_number(out, number);
    else
        g_string_append(out, "null");
}

void json_finding(GString *out, struct style style, struct subject subject,
                  const struct finding *finding) {
    put_text(out, "\n{\"file\": ", subject.name);
    put_number(out, ", \"line\": ", finding->start.line);
    put_number(out, ", \"column\": ", finding->start.column);
    put_number(out, ", \"end_line\": ", finding->end.line);
    put_number(out, ", \"end_column\": ", finding->end.column);
    put_text(out, ", \"function\": ", finding->function);
    put_plain(out, ", \"rule\": ", finding->rule);
    put_plain(out, ", \"severity\": ", shown_label(style, finding));
    put_text(out, ", \"message\": ", finding->message);
    append_all(out, ", \"fixable\": ", finding->fixed ? "true" : "false",
               ", \"source\": ", nullptr);
    if (finding->source_file) {
        put_text(out, "{\"file\": ", finding->source_file);
        put_number(out, ", \"line\": ", finding->source.line);
        put_number(out, ", \"column\": ", finding->source.column);
    }
    g_string_append(out, finding->source_file ? "}}" : "null}");
}

void json_notice(GString *out, const char *name, bool failed, const char *text) {
    put(out, "\n",
        json_pack("{so sb so}", "file", text_or_null(name), "failed", failed, "text",
                  text_or_null(text)));
}

// A single brace would start a placeholder (SARIF 3.11.5).
static char *double_braces(const char *text) {
    GString *escaped = g_string_new(text);
    g_string_replace(escaped, "{", "{{", 0);
    g_string_replace(escaped, "}", "}}", 0);
    return g_string_free(escaped, false);
}

static json_t *sarif_text(const char *text) {
    g_autofree char *escaped = double_braces(text);
    return text_or_null(escaped);
}

void sarif_begin(GString *out) {
    json_t *descriptions = json_array();
    for (unsigned i = 0; i < RULE_COUNT; i++) {
        const struct rule *rule = rules[i];
        g_autofree char *help = g_strdup_printf("%s\n\nBefore:\n%s\n\nAfter:\n%s",
                                                rule->explanation, rule->before, rule->after);
        json_array_append_new(descriptions,
                              json_pack("{ss s{so} s{so} s{so}}", "id", rule->name,
                                        "shortDescription", "text", sarif_text(rule->summary),
                                        "fullDescription", "text", sarif_text(rule->explanation),
                                        "help", "text", sarif_text(help)));
    }
    g_string_append(out,
                    "{\"$schema\": \"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                    "schemas/sarif-schema-2.1.0.json\", \"version\": \"2.1.0\", \"runs\": "
                    "[{\"columnKind\": \"unicodeCodePoints\", \"tool\":");
    put(out, "\n",
        json_pack("{s{ss ss so}}", "driver", "name", PROGRAM, "version", PROGRAM_VERSION, "rules",
                  descriptions));
    g_string_append(out, ",\n\"results\": [");
}

static void put_locations(GString *out, const char *key, struct anchor anchor) {
    const char *path = short_path(anchor.file);
    append_all(out, ", \"", key, "\": [{\"physicalLocation\": {\"artifactLocation\": {\"uri\": \"",
               *path == '/' ? "file://" : "", nullptr);
    g_string_append_uri_escaped(out, path, "/", false);
    // GitHub shows no result without a region, so bitcode gets its first line.
    put_number(out, "\"}, \"region\": {\"startLine\": ", MAX(anchor.start.line, 1));
    if (anchor.start.column)
        put_number(out, ", \"startColumn\": ", anchor.start.column);
    if (anchor.end.line) {
        put_number(out, ", \"endLine\": ", anchor.end.line);
        put_number(out, ", \"endColumn\": ", anchor.end.column);
    }
    g_string_append(out, "}}}]");
}

static void put_result(GString *out, const char *level, const char *text, struct anchor anchor) {
    put_plain(out, "\"level\": ", level);
    g_autofree char *escaped = double_braces(text);
    put_text(out, ", \"message\": {\"text\": ", escaped);
    g_string_append_c(out, '}');
    put_locations(out, "locations", anchor);
}

void sarif_finding(GString *out, struct style style, struct subject subject,
                   const struct finding *finding) {
    g_autofree char *message = full_message(style, finding);
    put_plain(out, "\n{\"ruleId\": ", finding->rule);
    g_string_append(out, ", ");
    put_result(out, severity_name(shown_severity(style, finding)), message,
               anchor_of(subject, finding));
    if (finding->source_file) {
        struct anchor source = {finding->source_file, .start = finding->source};
        struct anchor input = {.file = subject.name};
        put_locations(out, "relatedLocations", subject.text ? source : input);
    }
    g_string_append_c(out, '}');
}

void sarif_notice(GString *out, const char *name, bool failed, const char *text) {
    g_string_append(out, "\n{");
    put_result(out, failed ? "error" : "note", text, (struct anchor){.file = name});
    g_string_append_c(out, '}');
}
