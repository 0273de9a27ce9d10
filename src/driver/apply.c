// The pipeline: verify, repair, verify again if need be, run the other rules, verify their edits.
#include "driver/job.h"

#include "driver/back_end.h"
#include "driver/background.h"
#include "driver/verify.h"

#include <llvm-c/DebugInfo.h>

// For fewer, a child process costs more than it saves.
static constexpr int MANY_FUNCTIONS = 1000;

// Notes the verdict in `job->invalid`. Like opt, it drops debug information that is broken.
static void verify_input(struct job *job) {
    job->stage = STAGE_VERIFYING;
    struct verdict verdict = verify_module(job->parsed.module);
    if (verdict.broken_debug_info) {
        job_say(job, SEVERITY_WARNING, "ignoring invalid debug information%s%s",
                verdict.invalid ? "" : ": ", verdict.invalid ? "" : verdict.complaint);
        LLVMStripModuleDebugInfo(job->parsed.module);
    }
    g_free(job->invalid);
    job->invalid = verdict.invalid ? g_steal_pointer(&verdict.complaint) : nullptr;
    g_free(verdict.complaint);
}

static bool is_clean(struct verdict verdict) {
    return !verdict.invalid && !verdict.broken_debug_info;
}

static bool module_is_clean(void *module) { return is_clean(verify_module(module)); }

static bool edits_are_clean(void *history) { return is_clean(verify_edits(history)); }

static void start_verifying(struct job *job) {
    if (job_shares_work(job))
        job->input_verifier =
            background_start(module_is_clean, job->parsed.module, job->input.size);
    if (!job->input_verifier)
        verify_input(job);
}

static bool check_edits(struct job *job, struct verdict verdict, const char *culprit) {
    if (!is_clean(verdict))
        job_fail(job, nullptr,
                 "internal error: the IR does not verify after %s, so nothing is written: %s; "
                 "this is a bug in " PROGRAM,
                 culprit, verdict.complaint);
    g_free(verdict.complaint);
    return job->outcome->status != STATUS_FAILED;
}

// Returns whether the rule edited anything.
static bool run_rule(struct job *job, unsigned index, struct tally *tally) {
    struct unit *unit = job->unit;
    unsigned edits = unit->history->edit_count;
    job->stage = STAGE_RULE;
    unit->rule = rules[index]->name;
    unit->tally = tally;
    rules[index]->run(unit);
    return unit->history->edit_count != edits;
}

static bool run_rules(struct job *job, bool repairs) {
    for (unsigned i = 0; job->parsed.is_amdgpu && i < RULE_COUNT; i++) {
        if (!job->request->selected[i] || rules[i]->repairs != repairs)
            continue;
        bool edited = run_rule(job, i, &job->outcome->tallies[i]);
        if (job->unit->failure)
            return job_fail(job, nullptr, "%s", job->unit->failure);
        if (edited && job->request->verify_each && !job->invalid &&
            !check_edits(job, verify_module(job->parsed.module), rules[i]->name))
            return false;
    }
    return true;
}

// The module will not be written, so it can be used to try the repairs that were not chosen.
static void suggest_repairs(struct job *job) {
    g_autoptr(GString) flags = g_string_new(nullptr);
    int finding_count = (int)job->unit->findings->len;
    struct verdict before = verify_module(job->parsed.module);
    for (unsigned i = 0; job->parsed.is_amdgpu && i < RULE_COUNT; i++) {
        if (job->request->selected[i] || !rules[i]->repairs || !run_rule(job, i, &(struct tally){}))
            continue;
        struct verdict verdict = verify_module(job->parsed.module);
        // Only a repair that settles a complaint has a part in it.
        if (verdict.length < before.length || g_strcmp0(verdict.complaint, before.complaint) != 0)
            g_string_append_printf(flags, " --%s", rules[i]->name);
        g_free(before.complaint);
        before = verdict;
        if (!verdict.invalid) {
            job_say(job, SEVERITY_NOTE, "adding%s would make it valid", flags->str);
            break;
        }
    }
    g_free(before.complaint);
    g_ptr_array_set_size(job->unit->findings, finding_count);
}

static const struct entity *text_of(struct job *job, LLVMValueRef function) {
    const struct entity *entity =
        outline_definition(job->outline, history_definition(job->unit->history, function));
    const char *name = name_of(function);
    return entity || !*name ? entity : outline_named(job->outline, name);
}

static bool refuse_invalid(struct job *job) {
    LLVMValueRef function = find_invalid_function(job->parsed.module, &job->invalid);
    const struct entity *entity = function && job->outline ? text_of(job, function) : nullptr;
    if (function)
        job_fail(job, entity ? entity->name.start : nullptr, "invalid IR in function '%s': %s",
                 label_of(function), job->invalid);
    else
        job_fail(job, nullptr, "invalid IR: %s", job->invalid);
    suggest_repairs(job);
    return false;
}

bool apply_rules(struct job *job) {
    struct history *history = job->unit->history;
    job->unit->back_end = llc_back_end(job->request);
    start_verifying(job);
    if (!run_rules(job, true))
        return false;
    if (job->invalid && history->edit_count)
        verify_input(job);
    if (job->invalid)
        return refuse_invalid(job);
    if (!job->parsed.is_amdgpu)
        job_say(job, SEVERITY_NOTE, "not an AMDGPU module, so no rule applies");
    if (!run_rules(job, false))
        return false;
    job->stage = STAGE_OWN_CODE;
    if (job->request->action == ACTION_CHECK)
        return true;
    if ((job->hasty && history->touched->len >= MANY_FUNCTIONS) ||
        (job_shares_work(job) && edits_need_whole_module(history)))
        job->edit_verifier = background_start(edits_are_clean, history, job->input.size);
    return job->edit_verifier ||
           check_edits(job, verify_edits(history), "the rules (--verify-each says which)");
}
