#include "cli/help.h"

#include "cli/options.h"
#include "report/report.h"

#include <llvm/Config/llvm-config.h>
#include <string.h>

static constexpr int HELP_COLUMN = 33;
static constexpr int LINE_WIDTH = 79;

static void append_option(GString *out, const struct option_row *row) {
    g_autoptr(GString) forms = g_string_new("    ");
    if (row->id < FIRST_LONG_OPTION)
        g_string_printf(forms, "-%c%s", row->id, row->name ? ", " : "");
    if (row->name)
        g_string_append_printf(forms, "--%s", row->name);
    if (row->argument)
        g_string_append_printf(forms, "=%s", row->argument);
    g_string_append_printf(out, "  %-*s%s\n", HELP_COLUMN, forms->str, row->help);
    g_autofree char *choices =
        row->choices ? g_strdelimit(g_strdup(row->choices), " ", '|') : nullptr;
    if (choices)
        g_string_append_printf(out, "  %*s(%s)\n", HELP_COLUMN, "", choices);
}

void append_help(GString *out) {
    g_string_append(
        out, "Usage: " PROGRAM " [OPTION]... [FILE]...\n"
             "Repair, improve and check AMDGPU LLVM IR, as text or bitcode.\n\n"
             "With no FILE, or with -, read standard input. @FILE reads arguments from FILE.\n"
             "With no rule named, all rules but codegen run.\n");
    for (size_t i = 0; i < option_row_count; i++) {
        if (option_rows[i].heading)
            g_string_append_printf(out, "\n%s:\n", option_rows[i].heading);
        if (option_rows[i].id == OPTION_ALL) {
            append_option(out, &(struct option_row){FIRST_RULE_OPTION, "RULE",
                                                    .help = "run only the rules named"});
            append_option(out, &(struct option_row){FIRST_RULE_OPTION, "no-RULE",
                                                    .help = "leave a rule out"});
        }
        append_option(out, &option_rows[i]);
    }
    g_string_append(out, "\nRULE is one of these, which run in this order:\n");
    for (unsigned i = 0; i < RULE_COUNT; i++)
        g_string_append_printf(out, "  %-25s%s\n", rules[i]->name, rules[i]->summary);
    g_string_append(out,
                    "\nExit status: 0 on success; 1 if --check has a finding or --diff a change;\n"
                    "2 on bad usage, or if a file cannot be read, verified or written.\n");
}

void append_version(GString *out) {
    g_string_append(out, PROGRAM " " PROGRAM_VERSION " (LLVM " LLVM_VERSION_STRING ")\n");
}

void append_rule_list(GString *out) {
    for (unsigned i = 0; i < RULE_COUNT; i++)
        g_string_append_printf(out, "%-25s%-9s%s\n", rules[i]->name,
                               rules[i]->opt_in ? "opt-in" : "default", rules[i]->summary);
}

static void append_wrapped(GString *out, const char *paragraph) {
    g_auto(GStrv) words = g_strsplit(paragraph, " ", -1);
    size_t column = 0;
    for (char **word = words; *word; word++) {
        bool fits = column + 1 + strlen(*word) <= LINE_WIDTH;
        g_string_append_printf(out, "%s%s", !column ? "" : fits ? " " : "\n", *word);
        column = (column && fits ? column + 1 : 0) + strlen(*word);
    }
    g_string_append(out, "\n\n");
}

static void append_example(GString *out, const char *title, const char *code) {
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);
    g_string_append_printf(out, "%s:\n", title);
    for (char **line = lines; *line; line++)
        g_string_append_printf(out, "    %s\n", *line);
}

void append_explanation(GString *out, const struct rule *rule) {
    g_string_append_printf(out, "%s: %s\n\n", rule->name, rule->summary);
    g_auto(GStrv) paragraphs = g_strsplit(rule->explanation, "\n\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        append_wrapped(out, *paragraph);
    append_example(out, "Before", rule->before);
    g_string_append_c(out, '\n');
    append_example(out, "After", rule->after);
}
