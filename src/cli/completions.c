// Completion scripts, made from the tables of options and rules.
#include "cli/help.h"

#include "cli/options.h"
#include "report/report.h"

static bool takes(const struct option_row *row, const char *argument) {
    return g_strcmp0(row->argument, argument) == 0;
}

static bool takes_file(const struct option_row *row) {
    return takes(row, "FILE") || takes(row, "PATH");
}

// The options of the table, with RULE's choices filled in, and then two for each rule.
static GArray *all_rows(GStringChunk *texts) {
    GArray *rows = g_array_new(false, false, sizeof(struct option_row));
    g_array_append_vals(rows, option_rows, option_row_count);
    g_autoptr(GString) names = g_string_new(nullptr);
    for (unsigned i = 0; i < RULE_COUNT; i++) {
        g_string_append_printf(names, "%s%s", i ? " " : "", rules[i]->name);
        g_autofree char *negated = g_strconcat("no-", rules[i]->name, nullptr);
        struct option_row pair[] = {
            {FIRST_RULE_OPTION, rules[i]->name, .help = rules[i]->summary},
            {FIRST_RULE_OPTION, g_string_chunk_insert(texts, negated),
             .help = "leave the rule out"},
        };
        g_array_append_vals(rows, pair, G_N_ELEMENTS(pair));
    }
    for (unsigned i = 0; i < rows->len; i++)
        if (takes(&g_array_index(rows, struct option_row, i), "RULE"))
            g_array_index(rows, struct option_row, i).choices =
                g_string_chunk_insert(texts, names->str);
    return rows;
}

static void append_bash(GString *out, const struct option_row *rows, size_t count) {
    g_string_append(
        out, "_amdgpu_fixup() {\n"
             "    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD-1]} words=\n"
             "    # Bash splits --name=value into three words.\n"
             "    if [[ $word == = ]]; then word=; fi\n"
             "    if [[ $option == = ]]; then option=${COMP_WORDS[COMP_CWORD-2]}; fi\n"
             "    case $option in\n");
    for (const struct option_row *row = rows; row < rows + count; row++)
        if (row->choices)
            g_string_append_printf(out, "    --%s) words='%s' ;;\n", row->name, row->choices);
    g_string_append(out, "    *) [[ $word == -* ]] && words='");
    for (const struct option_row *row = rows; row < rows + count; row++) {
        if (row->id < FIRST_LONG_OPTION)
            g_string_append_printf(out, " -%c", row->id);
        if (row->name)
            g_string_append_printf(out, " --%s", row->name);
    }
    g_string_append(out, "' ;;\n"
                         "    esac\n"
                         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                         "}\n"
                         "complete -o default -F _amdgpu_fixup " PROGRAM "\n");
}

static void append_zsh_form(GString *out, const struct option_row *row, const char *form) {
    g_autoptr(GString) spec = g_string_new(nullptr);
    bool repeats = row->id == OPTION_ALLOW_UNDEFINED || row->id == OPTION_MATTR;
    g_autoptr(GString) help = g_string_new(row->help);
    g_string_replace(help, "]", "\\]", 0);
    g_string_printf(spec, "%s%s[%s]", repeats ? "*" : "", form, help->str);
    if (row->choices)
        g_string_append_printf(spec, ":%s:(%s)", row->argument, row->choices);
    else if (row->argument)
        g_string_append_printf(spec, ":%s:%s", row->argument,
                               takes_file(row)     ? "_files"
                               : takes(row, "DIR") ? "_files -/"
                                                   : " ");
    g_autofree char *quoted = g_shell_quote(spec->str);
    g_string_append_printf(out, "    %s \\\n", quoted);
}

static void append_zsh(GString *out, const struct option_row *rows, size_t count) {
    g_string_append(out, "#compdef " PROGRAM "\n_arguments -s -S \\\n");
    for (const struct option_row *row = rows; row < rows + count; row++) {
        g_autofree char *letter = g_strdup_printf("-%c%s", row->id, row->argument ? "+" : "");
        g_autofree char *word = g_strconcat("--", row->name, row->argument ? "=" : "", nullptr);
        if (row->id < FIRST_LONG_OPTION)
            append_zsh_form(out, row, letter);
        if (row->name)
            append_zsh_form(out, row, word);
    }
    g_string_append(out, "    '*:file:_files'\n");
}

static void append_fish(GString *out, const struct option_row *rows, size_t count) {
    for (const struct option_row *row = rows; row < rows + count; row++) {
        g_string_append(out, "complete -c " PROGRAM);
        if (row->id < FIRST_LONG_OPTION)
            g_string_append_printf(out, " -s %c", row->id);
        if (row->name)
            g_string_append_printf(out, " -l %s", row->name);
        if (row->choices)
            g_string_append_printf(out, " -x -a '%s'", row->choices);
        else if (row->argument)
            g_string_append(out, takes_file(row) || takes(row, "DIR") ? " -r" : " -x");
        g_autofree char *quoted = g_shell_quote(row->help);
        g_string_append_printf(out, " -d %s\n", quoted);
    }
}

void append_completions(GString *out, enum shell shell) {
    static void (*const writers[])(GString *, const struct option_row *,
                                   size_t) = {append_bash, append_zsh, append_fish};
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    g_autoptr(GArray) rows = all_rows(texts);
    writers[shell](out, (const struct option_row *)rows->data, rows->len);
}
