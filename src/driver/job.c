#include "driver/job.h"

#include "driver/background.h"
#include "driver/guard.h"
#include "driver/heap.h"
#include "driver/programs.h"
#include "text/locate.h"

#include <string.h>

// Below these sizes a second core costs more than it saves.
static constexpr int LARGE_TEXT = 1 << 18;
static constexpr int LARGE_BITCODE = 1 << 16;
static constexpr int LARGEST_TO_TEAR_DOWN = 1 << 22;

const char *display_name(const struct request *request, const char *path) {
    return strcmp(path, "-") == 0 ? request->stdin_name : path;
}

static struct subject subject_of(const struct job *job) {
    return (struct subject){job->name, job->input.text, job->input.bytes + job->input.size};
}

void job_say(struct job *job, enum severity severity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!job->request->quiet || job->outcome->status == STATUS_FAILED)
        report_message(job->outcome->messages, job->request->color_messages, job->name,
                       (struct position){}, severity, "%s", message);
}

bool job_fail(struct job *job, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    bool color = job->request->color_messages;
    struct position position = at ? position_in(job->input.text, at) : (struct position){};
    report_message(job->outcome->messages, color, job->name, position, SEVERITY_ERROR, "%s",
                   message);
    if (at)
        report_excerpt(job->outcome->messages, color, subject_of(job), at, position.line);
    job->outcome->status = STATUS_FAILED;
    return false;
}

bool job_shares_work(const struct job *job) {
    return job->hasty && job->input.size >= (job->input.text ? LARGE_TEXT : LARGE_BITCODE);
}

bool job_is_sound(struct job *job) {
    job->must_redo |= !background_finish(&job->input_verifier);
    job->must_redo |= !background_finish(&job->edit_verifier);
    return !job->must_redo;
}

static int compare(unsigned a, unsigned b) { return (a > b) - (a < b); }

static int in_module_order(const struct place *a, const struct place *b) {
    int order = compare(MIN(a->kind, PLACE_FUNCTION), MIN(b->kind, PLACE_FUNCTION));
    order = order ? order : compare(a->definition, b->definition);
    order = order ? order : compare(a->kind, b->kind);
    return order ? order : compare(a->instruction, b->instruction);
}

static int in_input_order(const void *a, const void *b) {
    const struct finding *first = *(struct finding *const *)a;
    const struct finding *second = *(struct finding *const *)b;
    int order = compare(first->start.line, second->start.line);
    order = order ? order : compare(first->start.column, second->start.column);
    return order ? order : in_module_order(&first->place, &second->place);
}

static void report_findings(struct job *job) {
    const struct request *request = job->request;
    struct outcome *outcome = job->outcome;
    GPtrArray *findings = job->unit->findings;
    g_ptr_array_sort(findings, in_input_order);
    if (job->outline && findings->len) {
        locate_findings(job->outline, job->unit->history, findings);
        g_ptr_array_sort(findings, in_input_order);
    }
    EACH_ITEM (const struct finding *, finding, findings) {
        if (request->action == ACTION_CHECK && !finding->remark)
            outcome->status = MAX(outcome->status, STATUS_FOUND);
        // The fixes to a file that fails were never written.
        bool moot =
            finding->fixed && request->style.fixes_applied && outcome->status == STATUS_FAILED;
        bool loud = finding->severity == SEVERITY_ERROR &&
                    !(finding->fixed && request->style.fixes_applied);
        if (!moot && (loud || !request->quiet))
            report_finding(outcome->findings, request->style, subject_of(job), finding);
    }
}

static bool read_module(struct job *job) {
    job->stage = STAGE_READING;
    g_autofree char *problem =
        job->input.bytes ? nullptr : input_read(&job->input, job->path, job->hasty);
    if (problem)
        return job_fail(job, nullptr, "%s", problem);
    if (job_shares_work(job))
        heap_prepare_ahead();
    budget_begin(job->input.size, true);
    bool parses = parse(&job->parsed, &job->input, job->name, &job->request->settings);
    budget_begin(job->input.size, false);
    if (parses)
        return true;
    job->outcome->tainted |= !job->input.text;
    return job_fail(job, job->parsed.problem_at, "%s", job->parsed.problem);
}

static void work(void *data) {
    struct job *job = data;
    if (!read_module(job))
        return;
    job->unit = unit_new(job->parsed.module, &job->request->settings, job->input.text != nullptr);
    if (job->input.text)
        job->outline = outline_new(job->input.text, job->input.bytes + job->input.size);
    if (job->request->action == ACTION_DIFF && !keep_original(job))
        return;
    if (apply_rules(job) && job->request->action != ACTION_CHECK)
        emit(job);
    job->stage = STAGE_OWN_CODE;
    report_findings(job);
}

static void explain_crash(struct job *job, const struct crash *crash) {
    bool reading = job->stage == STAGE_READING;
    bool in_llvm = reading || job->stage == STAGE_VERIFYING || job->stage == STAGE_LLVM_WRITER;
    const char *part = reading ? "reader" : job->stage == STAGE_VERIFYING ? "verifier" : "writer";
    const char *damaged = job->input.text ? "invalid IR" : "damaged bitcode";
    if (job->invalid && crash->kind != CRASH_MEMORY)
        job_fail(job, nullptr, "invalid IR: %s", job->invalid);
    else if (crash->kind == CRASH_STACK)
        job_fail(job, nullptr,
                 "types, constants or metadata are nested more deeply than the limit allows");
    else if (crash->kind == CRASH_MEMORY && reading && job->input.bytes && !job->input.text)
        job_fail(job, nullptr,
                 "out of memory, or damaged bitcode: reading it takes more than the limit");
    else if (crash->kind == CRASH_MEMORY)
        job_fail(job, nullptr, "out of memory");
    else if (crash->kind == CRASH_TIME && in_llvm)
        job_fail(job, nullptr, "LLVM's %s does not finish within the time limit; the file is %s",
                 part,
                 job->input.text ? "nested too deeply, or has a cycle of debug scopes"
                                 : "damaged, or nested too deeply");
    else if (in_llvm)
        job_fail(job, nullptr, "%s: LLVM's %s failed on it (%s)", damaged, part, crash->reason);
    else if (job->stage == STAGE_RULE)
        job_fail(job, nullptr,
                 "internal error in rule %s (%s); this is a bug in " PROGRAM
                 ", and --no-%s avoids it",
                 job->unit->rule, crash->reason, job->unit->rule);
    else
        job_fail(job, nullptr, "internal error (%s); this is a bug in " PROGRAM, crash->reason);
}

static void drop_module(void *data) {
    struct job *job = data;
    g_clear_pointer(&job->splice, splice_free);
    g_clear_pointer(&job->outline, outline_free);
    g_clear_pointer(&job->unit, unit_free);
    g_clear_pointer(&job->invalid, g_free);
    parsed_clear(&job->parsed);
}

static void attempt(struct job *job, bool tidy) {
    struct outcome *outcome = job->outcome;
    struct crash crash = guarded(work, job);
    budget_end();
    output_abandon(&job->output);
    drop_original(job);
    bool sound = job_is_sound(job);
    if (crash.kind && sound) {
        g_string_truncate(outcome->findings, 0);
        g_string_truncate(outcome->diff, 0);
        if (outcome->status != STATUS_FAILED)
            explain_crash(job, &crash);
    }
    // Only the end of the process gives back all of a large module's memory.
    outcome->tainted |= sound && job->input.size > LARGEST_TO_TEAR_DOWN;
    // Tearing down a module that is deep or damaged can crash too, to no one's harm.
    outcome->tainted |=
        crash.kind || ((tidy || !sound) && !outcome->tainted && guarded(drop_module, job).kind);
}

void do_job(const struct request *request, const char *path, bool tidy, struct outcome *outcome) {
    struct job job = {request,
                      outcome,
                      path,
                      display_name(request, path),
                      .output.fd = -1,
                      .original = -1,
                      .hasty =
                          request->jobs == 1 && !request->verify_each && available_cores() > 1};
    guard_name_file(job.name);
    attempt(&job, tidy);
    if (job.must_redo) {
        *outcome = (struct outcome){.tainted = outcome->tainted,
                                    .findings = g_string_truncate(outcome->findings, 0),
                                    .messages = g_string_truncate(outcome->messages, 0),
                                    .diff = g_string_truncate(outcome->diff, 0)};
        job = (struct job){request,   outcome,         path,          job.name,
                           job.input, .output.fd = -1, .original = -1};
        attempt(&job, tidy);
    }
    if (tidy)
        input_clear(&job.input);
}
