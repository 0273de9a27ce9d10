// Our own JSON (docs/reports.md) and SARIF 2.1.0. Each finding takes one line.
#include "report/formats.h"

#include "rules/rules.h"

#include <jansson.h>

static json_t *text_or_null(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string_nocheck(valid) : json_null();
}

static json_t *number_or_null(unsigned number) {
    return number ? json_integer(number) : json_null();
}

static int append_bytes(const char *bytes, size_t size, void *out) {
    g_string_append_len(out, bytes, (gssize)size);
    return 0;
}

static void append_line(GString *out, json_t *value) {
    g_string_append_c(out, '\n');
    json_dump_callback(value, append_bytes, out, 0);
    json_decref(value);
}

void json_finding(GString *out, struct style style, struct subject subject,
                  const struct finding *finding) {
    json_t *source = finding->source_file
                         ? json_pack("{so so so}", "file", text_or_null(finding->source_file),
                                     "line", number_or_null(finding->source.line), "column",
                                     number_or_null(finding->source.column))
                         : json_null();
    // clang-format off
    append_line(out, json_pack("{so so so so so so ss ss so sb so}",
                               "file", text_or_null(subject.name),
                               "line", number_or_null(finding->start.line),
                               "column", number_or_null(finding->start.column),
                               "end_line", number_or_null(finding->end.line),
                               "end_column", number_or_null(finding->end.column),
                               "function", text_or_null(finding->function),
                               "rule", finding->rule,
                               "severity", shown_label(style, finding),
                               "message", text_or_null(finding->message),
                               "fixable", finding->fixed,
                               "source", source));
    // clang-format on
}

void json_notice(GString *out, const char *name, bool failed, const char *text) {
    append_line(out, json_pack("{so sb so}", "file", text_or_null(name), "failed", failed, "text",
                               text_or_null(text)));
}

// A single brace would start a placeholder (SARIF 3.11.5).
static json_t *sarif_message(const char *text) {
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (; *text; text++) {
        if (*text == '{' || *text == '}')
            g_string_append_c(escaped, *text);
        g_string_append_c(escaped, *text);
    }
    return json_pack("{so}", "text", text_or_null(escaped->str));
}

void sarif_begin(GString *out) {
    json_t *descriptions = json_array();
    for (unsigned i = 0; i < RULE_COUNT; i++) {
        const struct rule *rule = rules[i];
        g_autofree char *help = g_strdup_printf("%s\n\nBefore:\n%s\n\nAfter:\n%s",
                                                rule->explanation, rule->before, rule->after);
        json_array_append_new(
            descriptions, json_pack("{ss so so so}", "id", rule->name, "shortDescription",
                                    sarif_message(rule->summary), "fullDescription",
                                    sarif_message(rule->explanation), "help", sarif_message(help)));
    }
    g_string_append(out,
                    "{\"$schema\": \"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                    "schemas/sarif-schema-2.1.0.json\", \"version\": \"2.1.0\", \"runs\": "
                    "[{\"columnKind\": \"unicodeCodePoints\", \"tool\":");
    append_line(out, json_pack("{s{ss ss so}}", "driver", "name", PROGRAM, "version",
                               PROGRAM_VERSION, "rules", descriptions));
    g_string_append(out, ",\n\"results\": [");
}

static json_t *sarif_locations(struct anchor anchor) {
    g_autofree char *path = short_path(anchor.file);
    g_autofree char *escaped = g_uri_escape_string(path, "/", false);
    // GitHub shows no result without a region, so bitcode gets its first line.
    json_t *region = json_pack("{si}", "startLine", MAX(anchor.start.line, 1));
    if (anchor.start.column)
        json_object_set_new(region, "startColumn", json_integer(anchor.start.column));
    if (anchor.end.line) {
        json_object_set_new(region, "endLine", json_integer(anchor.end.line));
        json_object_set_new(region, "endColumn", json_integer(anchor.end.column));
    }
    return json_pack("[{s{s{ss+} so}}]", "physicalLocation", "artifactLocation", "uri",
                     *path == '/' ? "file://" : "", escaped, "region", region);
}

void sarif_finding(GString *out, struct style style, struct subject subject,
                   const struct finding *finding) {
    g_autofree char *message = full_message(style, finding);
    struct anchor anchor = anchor_of(subject, finding);
    json_t *result = json_pack("{ss ss so so}", "ruleId", finding->rule, "level",
                               severity_name(shown_severity(style, finding)), "message",
                               sarif_message(message), "locations", sarif_locations(anchor));
    if (finding->source_file) {
        struct anchor source = {finding->source_file, .start = finding->source};
        struct anchor input = {.file = subject.name};
        json_object_set_new(result, "relatedLocations",
                            sarif_locations(subject.text ? source : input));
    }
    append_line(out, result);
}

void sarif_notice(GString *out, const char *name, bool failed, const char *text) {
    append_line(out, json_pack("{ss so so}", "level", failed ? "error" : "note", "message",
                               sarif_message(text), "locations",
                               sarif_locations((struct anchor){.file = name})));
}
