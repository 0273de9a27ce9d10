// One file on its way from read to write.
#pragma once

#include "driver/output.h"
#include "driver/parse.h"
#include "driver/request.h"
#include "text/splice.h"

// Whose fault a crash would be.
enum stage { STAGE_READING, STAGE_VERIFYING, STAGE_RULE, STAGE_OWN_CODE, STAGE_LLVM_WRITER };

struct job {
    const struct request *request;
    struct outcome *outcome;
    const char *path, *name;

    struct input input;
    struct parsed parsed;
    struct unit *unit;
    struct outline *outline; // null for bitcode
    struct splice *splice;
    struct output output;
    int original;       // for --diff, a scratch file for the input as text; else -1
    pid_t disassembler; // the child that still writes it, or 0

    enum stage stage;
    char *invalid; // the verifier's complaint about the input, until a repair settles it
    bool hasty;    // may work on before the verifier has spoken
    pid_t input_verifier, edit_verifier; // the children that are still verifying, or 0
    bool must_redo;                      // the haste did not pay: start again without it
};

// job.c

// Fills in the outcome. Without `tidy`, the memory is left to the end of the process.
void do_job(const struct request *request, const char *path, bool tidy, struct outcome *outcome);
const char *display_name(const struct request *request, const char *path);

[[gnu::format(printf, 3, 4)]]
void job_say(struct job *job, enum severity severity, const char *format, ...);
// Says why the file cannot be done, at a place in its text or at null. Returns false.
[[gnu::format(printf, 3, 4)]]
bool job_fail(struct job *job, const char *at, const char *format, ...);
// Whether a second core is free, and the input large enough to use it.
bool job_shares_work(const struct job *job);
// Waits for the verifier, if it still runs. Nothing may leave the process before this is true.
bool job_is_sound(struct job *job);

// apply.c

// Runs the verifier and the chosen rules.
bool apply_rules(struct job *job);

// emit.c

// For --diff, before the module changes. False if the job has failed.
bool keep_original(struct job *job);
void drop_original(struct job *job);
// Writes the IR or its diff.
bool emit(struct job *job);
// Where a file's IR goes; null for standard output. The caller frees it.
char *destination_of(const struct request *request, const char *path);
