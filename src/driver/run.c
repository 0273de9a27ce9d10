#include "driver/run.h"

#include "driver/guard.h"
#include "driver/job.h"
#include "driver/pool.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static constexpr int PROGRESS_DELAY = 500000;    // microseconds
static constexpr int PROGRESS_INTERVAL = 100000; // microseconds

struct totals {
    const struct request *request;
    int report_fd;
    enum status status;
    struct tally tallies[RULE_COUNT];
    bool reported;    // a finding has been written
    GString *notices; // the messages, as the report's footer will hold them
    bool cannot_write, tainted;
    unsigned done;
    gint64 progress_due; // 0 if there is no terminal to show it on
    bool progress_shown;
};

static void complain(const struct request *request, const char *message) {
    g_autoptr(GString) text = g_string_new(nullptr);
    report_message(text, request && request->color_messages, nullptr, (struct position){},
                   SEVERITY_ERROR, "%s", message);
    write_bytes(STDERR_FILENO, text->str, text->len);
}

bool flush_text(int fd, GString *text) {
    int error = write_bytes(fd, text->str, text->len);
    g_string_truncate(text, 0);
    if (!error || fd == STDERR_FILENO)
        return true;
    g_autofree char *message =
        g_strdup_printf("cannot write to standard output: %s", strerror(error));
    if (error != EPIPE)
        complain(nullptr, message);
    return false;
}

bool is_capable_terminal(int fd) { return g_strcmp0(g_getenv("TERM"), "dumb") != 0 && isatty(fd); }

static void clear_progress(struct totals *totals) {
    if (totals->progress_shown)
        write_bytes(STDERR_FILENO, "\r\033[K", strlen("\r\033[K"));
    totals->progress_shown = false;
}

static void show_progress(struct totals *totals) {
    if (!totals->progress_due || g_get_monotonic_time() < totals->progress_due)
        return;
    g_autofree char *line =
        g_strdup_printf("\r" PROGRAM ": %u of %u files", totals->done, totals->request->files->len);
    write_bytes(STDERR_FILENO, line, strlen(line));
    totals->progress_shown = true;
    totals->progress_due = g_get_monotonic_time() + PROGRESS_INTERVAL;
}

static void print(struct totals *totals, int fd, GString *text) {
    if (!text->len || (fd == STDOUT_FILENO && totals->cannot_write))
        return;
    clear_progress(totals);
    totals->cannot_write |= !flush_text(fd, text);
}

static void print_messages(struct totals *totals, const struct outcome *outcome) {
    const struct request *request = totals->request;
    if (!outcome->messages->len)
        return;
    report_notice(totals->notices, request->style.format,
                  display_name(request, request->files->pdata[totals->done]),
                  outcome->status == STATUS_FAILED, outcome->messages->str);
    // A stray line would break a document on the same stream.
    if (totals->report_fd != STDERR_FILENO || !is_json(request->style.format))
        print(totals, STDERR_FILENO, outcome->messages);
}

static void receive(const struct outcome *outcome, void *data) {
    struct totals *totals = data;
    totals->status = MAX(totals->status, outcome->status);
    for (unsigned i = 0; outcome->status != STATUS_FAILED && i < RULE_COUNT; i++) {
        totals->tallies[i].fixed += outcome->tallies[i].fixed;
        totals->tallies[i].left += outcome->tallies[i].left;
    }
    if (outcome->findings->len && totals->reported)
        g_string_prepend(outcome->findings, report_separator(totals->request->style.format));
    totals->reported |= outcome->findings->len > 0;
    print_messages(totals, outcome);
    print(totals, totals->report_fd, outcome->findings);
    print(totals, STDOUT_FILENO, outcome->diff);
    totals->done++;
    show_progress(totals);
}

static void append_statistics(GString *out, const struct totals *totals) {
    g_string_append_printf(out, "%8s %8s  rule\n",
                           totals->request->action == ACTION_REWRITE ? "fixed" : "fixable", "left");
    for (unsigned i = 0; i < RULE_COUNT; i++)
        if (totals->tallies[i].fixed || totals->tallies[i].left)
            g_string_append_printf(out, "%8u %8u  %s\n", totals->tallies[i].fixed,
                                   totals->tallies[i].left, rules[i]->name);
}

// One name for all the ways to spell a file, whether or not it exists yet.
static char *identity_of(const char *path) {
    g_autofree char *target = resolve_target(path);
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *name = g_path_get_basename(target);
    struct stat status;
    if (stat(folder, &status))
        return g_steal_pointer(&target);
    return g_strdup_printf("%ju:%ju/%s", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino, name);
}

// The order of the workers would decide what such a file holds, or what is read from it.
static char *find_shared_file(const struct request *request) {
    g_autoptr(GHashTable) writers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    EACH_ITEM (char *, path, request->files) {
        g_autofree char *destination = destination_of(request, path);
        char *identity = identity_of(destination);
        const char *other = g_hash_table_lookup(writers, identity);
        g_hash_table_insert(writers, identity, path);
        if (other)
            return g_strdup_printf(
                "'%s' and '%s' would both be written to '%s'; nothing is written", other, path,
                destination);
    }
    EACH_ITEM (const char *, path, request->files) {
        g_autofree char *identity = request->in_place ? nullptr : identity_of(path);
        const char *writer = identity ? g_hash_table_lookup(writers, identity) : nullptr;
        if (writer && writer != path)
            return g_strdup_printf("the output of '%s' would replace the input '%s'; nothing is "
                                   "written",
                                   writer, path);
    }
    return nullptr;
}

static char *prepare_destinations(const struct request *request) {
    if (request->action != ACTION_REWRITE)
        return nullptr;
    char *problem = request->files->len > 1 ? find_shared_file(request) : nullptr;
    if (problem)
        return problem;
    if (request->output_folder && g_mkdir_with_parents(request->output_folder, 0777))
        return g_strdup_printf("cannot create '%s': %s", request->output_folder, strerror(errno));
    return nullptr;
}

enum status run(const struct request *request) {
    g_autofree char *problem = prepare_destinations(request);
    if (problem) {
        complain(request, problem);
        return STATUS_FAILED;
    }
    guard_install();
    parser_init();
    g_autoptr(GString) notices = g_string_new(nullptr);
    int report_fd = request->action == ACTION_CHECK ? STDOUT_FILENO : STDERR_FILENO;
    struct totals totals = {request, report_fd, .notices = notices};
    g_autoptr(GString) text = g_string_new(nullptr);
    report_begin(text, request->style.format);
    print(&totals, totals.report_fd, text);

    if (request->files->len == 1) {
        struct outcome outcome = outcome_new();
        do_job(request, request->files->pdata[0], SANITIZED, &outcome);
        receive(&outcome, &totals);
        totals.tainted = outcome.tainted;
        outcome_clear(&outcome);
    } else {
        // JSON leaves its lines open, and the progress line would overwrite them.
        bool open_lines = is_json(request->style.format) && isatty(report_fd);
        if (!request->quiet && !open_lines && is_capable_terminal(STDERR_FILENO))
            totals.progress_due = g_get_monotonic_time() + PROGRESS_DELAY;
        run_pool(request, receive, &totals);
        clear_progress(&totals);
    }

    report_end(text, request->style.format, notices, totals.status != STATUS_FAILED);
    print(&totals, totals.report_fd, text);
    if (request->stats)
        append_statistics(g_string_truncate(text, 0), &totals);
    print(&totals, STDERR_FILENO, text);
    enum status status = totals.cannot_write ? STATUS_FAILED : totals.status;
    // LLVM's static destructors only cost time, and after a crash they may not work.
    if (!SANITIZED || totals.tainted)
        _exit((int)status);
    return status;
}
