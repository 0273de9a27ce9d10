#include "cli/arguments.h"

#include "cli/help.h"
#include "cli/options.h"
#include "cli/response_files.h"
#include "driver/programs.h"
#include "driver/run.h"

#include <getopt.h>
#include <string.h>
#include <unistd.h>

static constexpr int MOST_JOBS = 1024;
static constexpr int SPARE_DESCRIPTORS = 32;
enum when { WHEN_AUTO, WHEN_ALWAYS, WHEN_NEVER };

// What the options say that the request holds only in a derived form.
struct wishes {
    bool named[RULE_COUNT], excluded[RULE_COUNT];
    bool any_named, all, check, diff, verbose, severity_given, names_response_file;
    enum when color;
};

static const struct option_row *row_for(int id) {
    for (size_t i = 0; i < option_row_count; i++)
        if ((int)option_rows[i].id == id)
            return &option_rows[i];
    return nullptr;
}

static GArray *long_options(GStringChunk *names, GString *letters) {
    GArray *options = g_array_new(true, true, sizeof(struct option));
    for (const struct option_row *row = option_rows; row < option_rows + option_row_count; row++) {
        if (row->id < FIRST_LONG_OPTION)
            g_string_append(g_string_append_c(letters, (char)row->id), row->argument ? ":" : "");
        if (row->name)
            g_array_append_vals(
                options,
                &(struct option){row->name, row->argument != nullptr, nullptr, (int)row->id}, 1);
    }
    for (int i = 0; i < RULE_COUNT; i++) {
        g_autofree char *negated = g_strconcat("no-", rules[i]->name, nullptr);
        struct option pair[] = {
            {rules[i]->name, no_argument, nullptr, FIRST_RULE_OPTION + 2 * i},
            {g_string_chunk_insert(names, negated), no_argument, nullptr,
             FIRST_RULE_OPTION + 2 * i + 1},
        };
        g_array_append_vals(options, pair, G_N_ELEMENTS(pair));
    }
    return options;
}

// The index of the value among the row's choices, or -1.
static int choice_of(const struct option_row *row, const char *value) {
    g_auto(GStrv) choices = g_strsplit(row->choices, " ", -1);
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], value) == 0)
            return i;
    return -1;
}

static char *answer(GString *out, enum option_id id, const char *value, int choice) {
    if (id == OPTION_EXPLAIN && !find_rule(value))
        return g_strdup_printf("there is no rule '%s'; --list names them", value);
    if (id == OPTION_EXPLAIN)
        append_explanation(out, find_rule(value));
    else if (id == OPTION_COMPLETIONS)
        append_completions(out, choice);
    else if (id == OPTION_LIST)
        append_rule_list(out);
    else
        (id == OPTION_HELP ? append_help : append_version)(out);
    return nullptr;
}

static bool set_flag(struct request *request, struct wishes *wishes, enum option_id id) {
    const struct {
        enum option_id id;
        bool *flag;
    } flags[] = {
        {OPTION_IN_PLACE, &request->in_place},
        {OPTION_FORCE, &request->force},
        {OPTION_QUIET, &request->quiet},
        {OPTION_REPRINT, &request->reprint},
        {OPTION_STATS, &request->stats},
        {OPTION_VERIFY_EACH, &request->verify_each},
        {OPTION_LINKED, &request->settings.linked},
        {OPTION_VERBOSE, &wishes->verbose},
        {OPTION_ALL, &wishes->all},
        {OPTION_CHECK, &wishes->check},
        {OPTION_DIFF, &wishes->diff},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (flags[i].id == id) {
            *flags[i].flag = true;
            return true;
        }
    }
    return false;
}

static bool set_text(struct request *request, enum option_id id, const char *value) {
    const struct {
        enum option_id id;
        const char **text;
    } texts[] = {
        {OPTION_OUTPUT, &request->output},
        {OPTION_OUTPUT_DIR, &request->output_folder},
        {OPTION_STDIN_FILENAME, &request->stdin_name},
        {OPTION_LLC, &request->llc},
        {OPTION_MCPU, &request->settings.cpu},
        {OPTION_DENORMAL, &request->settings.denormal},
        {OPTION_DENORMAL_F32, &request->settings.denormal_f32},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (texts[i].id == id) {
            *texts[i].text = g_strcmp0(value, "") ? value : nullptr;
            return true;
        }
    }
    return false;
}

static char *take_value(struct command *command, struct wishes *wishes, enum option_id id,
                        char *value, int choice) {
    struct request *request = &command->request;
    guint64 jobs;
    switch (id) {
    case OPTION_TEXT:
    case OPTION_EMIT:
        request->form = id == OPTION_TEXT ? FORM_TEXT : FORM_TEXT + choice;
        return nullptr;
    case OPTION_MATTR: // llc joins them too
        request->settings.features =
            g_string_append(g_string_append_c(command->features, ','), value)->str + 1;
        return nullptr;
    case OPTION_ALLOW_UNDEFINED:
        g_ptr_array_add(request->settings.allowed_undefined, value);
        return nullptr;
    case OPTION_FORMAT:
        request->style.format = choice;
        return nullptr;
    case OPTION_SEVERITY:
        request->settings.least_severity = choice;
        wishes->severity_given = true;
        return nullptr;
    case OPTION_COLOR:
        wishes->color = choice;
        return nullptr;
    case OPTION_JOBS:
        if (!g_ascii_string_to_unsigned(value, 10, 1, MOST_JOBS, &jobs, nullptr))
            return g_strdup_printf("-j takes a number from 1 to %d, not '%s'", MOST_JOBS, value);
        request->jobs = jobs;
        return nullptr;
    default:
        return answer(command->answer, id, value, choice);
    }
}

static char *take_option(struct command *command, struct wishes *wishes, int id, char *value) {
    if (id >= FIRST_RULE_OPTION) {
        bool negated = (id - FIRST_RULE_OPTION) % 2;
        (negated ? wishes->excluded : wishes->named)[(id - FIRST_RULE_OPTION) / 2] = true;
        wishes->any_named |= !negated;
        return nullptr;
    }
    const struct option_row *row = row_for(id);
    int choice = row->choices ? choice_of(row, value) : 0;
    if (choice < 0)
        return g_strdup_printf("--%s does not take '%s'; the choices are: %s", row->name, value,
                               row->choices);
    // A build passes --mcpu=$CPU, and llc takes an empty one for none.
    if (row->argument && !*value && id != OPTION_MCPU && id != OPTION_MATTR)
        return g_strdup_printf("--%s needs a value that is not empty", row->name);
    if (set_flag(&command->request, wishes, id) || set_text(&command->request, id, value))
        return nullptr;
    return take_value(command, wishes, id, value, choice);
}

static char *describe_misuse(int result, const char *word) {
    if (result == ':')
        return g_strdup_printf("option '%s' needs a value", word);
    if (optopt && optopt < FIRST_LONG_OPTION && !row_for(optopt))
        return g_strdup_printf("unknown option '-%c'", optopt);
    return g_strdup_printf(
        optopt ? "option '%s' takes no value" : "unknown or ambiguous option '%s'", word);
}

// A slip such as -fold-canonicalise would otherwise write to a file "ld-canonicalise".
static bool is_accidental_output(int id, const char *word) {
    return id == OPTION_OUTPUT && optarg != word && !strchr("-o", word[1]);
}

static char *read_options(struct command *command, struct wishes *wishes) {
    g_autoptr(GStringChunk) names = g_string_chunk_new(1024);
    // The leading '-' hands over files in order, without the quadratic time of permuting them.
    g_autoptr(GString) letters = g_string_new("-:");
    g_autoptr(GArray) options = long_options(names, letters);
    int count = (int)command->words->len;
    char **words = (char **)command->words->pdata;
    // LLVM's users write long options with one dash, and -fold-canonicalize must not mean -f -o.
    for (int id; (id = getopt_long_only(count, words, letters->str, (struct option *)options->data,
                                        nullptr)) != -1;) {
        char *problem = nullptr;
        if (id == 1)
            g_ptr_array_add(command->request.files, optarg);
        else if (is_accidental_output(id, words[optind - 1]))
            problem = g_strdup_printf("unknown option '%s'", words[optind - 1]);
        else
            problem = id == '?' || id == ':' ? describe_misuse(id, words[optind - 1])
                                             : take_option(command, wishes, id, optarg);
        if (problem)
            return problem;
    }
    while (optind < count)
        g_ptr_array_add(command->request.files, words[optind++]);
    return nullptr;
}

static const char *conflict_in(const struct request *request, const struct wishes *wishes) {
    unsigned destinations =
        (request->output != nullptr) + request->in_place + (request->output_folder != nullptr);
    unsigned from_stdin = 0;
    EACH_ITEM (const char *, path, request->files)
        from_stdin += strcmp(path, "-") == 0;
    if (destinations + wishes->check + wishes->diff > 1)
        return "give only one of -o, -i, --output-dir, --check and --diff";
    if (from_stdin > 1)
        return "standard input can be read only once";
    if (from_stdin && request->in_place)
        return "-i cannot replace standard input; name a file";
    if (from_stdin && request->output_folder && !request->stdin_name)
        return "--output-dir needs --stdin-filename to name the output of standard input";
    if (request->files->len > 1 && !wishes->check && !wishes->diff && !request->in_place &&
        !request->output_folder)
        return "several files need -i, --output-dir, --check or --diff";
    return request->quiet && wishes->verbose ? "give only one of -q and -v" : nullptr;
}

static bool wants_color(enum when when, int fd) {
    const char *refusal = g_getenv("NO_COLOR");
    if (when != WHEN_AUTO)
        return when == WHEN_ALWAYS;
    return !(refusal && *refusal) && is_capable_terminal(fd);
}

static unsigned worker_count(const struct request *request) {
    if (request->files->len <= 1)
        return 1;
    // Each worker takes a descriptor, and inherits those of the workers before it.
    unsigned most = CLAMP(sysconf(_SC_OPEN_MAX) - SPARE_DESCRIPTORS, 1, request->files->len);
    return MIN(request->jobs ? request->jobs : available_cores(), most);
}

static void derive(struct request *request, const struct wishes *wishes) {
    for (unsigned i = 0; i < RULE_COUNT; i++) {
        bool implied = !rules[i]->opt_in && (wishes->all || !wishes->any_named);
        request->selected[i] = (implied || wishes->named[i]) && !wishes->excluded[i];
    }
    request->action = wishes->check ? ACTION_CHECK : wishes->diff ? ACTION_DIFF : ACTION_REWRITE;
    request->settings.wants_fixes = wishes->check || wishes->verbose;
    request->settings.wants_reasons = wishes->verbose;
    if (!wishes->severity_given && !request->settings.wants_fixes)
        request->settings.least_severity = SEVERITY_WARNING;
    request->style.fixes_applied = !wishes->check;
    request->style.color =
        wants_color(wishes->color, wishes->check ? STDOUT_FILENO : STDERR_FILENO);
    // The other formats quote the messages.
    request->color_messages =
        request->style.format == FORMAT_TEXT && wants_color(wishes->color, STDERR_FILENO);
    request->stdin_name = request->stdin_name ? request->stdin_name : "<stdin>";
    request->jobs = worker_count(request);
}

struct command parse_command(char **arguments) {
    struct command command = {
        .request = {.files = g_ptr_array_new(), .settings.allowed_undefined = g_ptr_array_new()},
        .answer = g_string_new(nullptr),
        .features = g_string_new(nullptr),
        .words = g_ptr_array_new_with_free_func(g_free),
    };
    struct wishes wishes = {};
    for (char **argument = arguments; *argument; argument++)
        wishes.names_response_file |= **argument == '@';
    command.problem = expand_arguments(arguments, command.words);
    if (!command.problem)
        command.problem = read_options(&command, &wishes);
    if (command.problem || command.answer->len)
        return command;

    // A response file that lists no files means no work, where standard input cannot be meant.
    bool needs_files =
        command.request.in_place || (command.request.output_folder && !command.request.stdin_name);
    if (!command.request.files->len && !(wishes.names_response_file && needs_files))
        g_ptr_array_add(command.request.files, "-");
    command.problem = g_strdup(conflict_in(&command.request, &wishes));
    derive(&command.request, &wishes);
    return command;
}

void command_clear(struct command *command) {
    g_ptr_array_unref(command->request.files);
    g_ptr_array_unref(command->request.settings.allowed_undefined);
    g_ptr_array_unref(command->words);
    g_string_free(command->answer, true);
    g_string_free(command->features, true);
    g_free(command->problem);
}
