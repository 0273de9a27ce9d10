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
                               "severity", severity_name(shown_severity(style, finding)),
                               "message", text_or_null(finding->message),
                               "fixable", finding->fixed,
                               "source", source));
    // clang-format on
}

void sarif_begin(GString *out) {
    json_t *descriptions = json_array();
    for (unsigned i = 0; i < RULE_COUNT; i++) {
        const struct rule *rule = rules[i];
        g_autofree char *help = g_strdup_printf("%s\n\nBefore:\n%s\n\nAfter:\n%s",
                                                rule->explanation, rule->before, rule->after);
        json_array_append_new(descriptions, json_pack("{ss s{ss} s{ss} s{ss}}", "id", rule->name,
                                                      "shortDescription", "text", rule->summary,
                                                      "fullDescription", "text", rule->explanation,
                                                      "help", "text", help));
    }
    g_string_append(out,
                    "{\"$schema\": \"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                    "schemas/sarif-schema-2.1.0.json\", \"version\": \"2.1.0\", \"runs\": "
                    "[{\"columnKind\": \"unicodeCodePoints\", \"tool\":");
    append_line(out, json_pack("{s{ss ss so}}", "driver", "name", PROGRAM, "version",
                               PROGRAM_VERSION, "rules", descriptions));
    g_string_append(out, ",\n\"results\": [");
}

static json_t *sarif_location(const char *file, struct position start, struct position end) {
    g_autofree char *path = short_path(file);
    g_autofree char *escaped = g_uri_escape_string(path, "/", false);
    // GitHub shows no result without a region, so bitcode gets its first line.
    json_t *region = json_pack("{si}", "startLine", MAX(start.line, 1));
    if (start.column)
        json_object_set_new(region, "startColumn", json_integer(start.column));
    if (end.line) {
        json_object_set_new(region, "endLine", json_integer(end.line));
        json_object_set_new(region, "endColumn", json_integer(end.column));
    }
    return json_pack("[{s{s{ss+} so}}]", "physicalLocation", "artifactLocation", "uri",
                     *path == '/' ? "file://" : "", escaped, "region", region);
}

void sarif_finding(GString *out, struct style style, struct subject subject,
                   const struct finding *finding) {
    g_autofree char *message = full_message(finding);
    json_t *result = json_pack("{ss ss s{so} so}", "ruleId", finding->rule, "level",
                               severity_name(shown_severity(style, finding)), "message", "text",
                               text_or_null(message), "locations",
                               sarif_location(subject.name, finding->start, finding->end));
    if (finding->source_file)
        json_object_set_new(
            result, "relatedLocations",
            sarif_location(finding->source_file, finding->source, (struct position){0}));
    append_line(out, result);
}
