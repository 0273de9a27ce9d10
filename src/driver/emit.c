// Chooses how the result is written, and writes it or its diff.
#include "driver/job.h"

#include "driver/background.h"
#include "driver/diff.h"
#include "driver/programs.h"
#include "driver/verify.h"
#include "text/patches.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// The user's bytes, perhaps with edits; or, with no pieces, what LLVM writes.
struct content {
    GArray *pieces;
    bool as_text;
};

static bool has_ir_suffix(const char *path) {
    return g_str_has_suffix(path, ".ll") || g_str_has_suffix(path, ".bc");
}

char *destination_of(const struct request *request, const char *path) {
    if (request->in_place)
        return g_strdup(path);
    if (!request->output_folder)
        return g_strcmp0(request->output, "-") == 0 ? nullptr : g_strdup(request->output);
    g_autofree char *name = g_path_get_basename(display_name(request, path));
    if (request->form != FORM_AS_INPUT && has_ir_suffix(name))
        g_strlcpy(name + strlen(name) - 2, request->form == FORM_TEXT ? "ll" : "bc", 3);
    return g_build_filename(request->output_folder, name, nullptr);
}

static bool wants_text(const struct job *job) {
    const struct request *request = job->request;
    if (request->action == ACTION_DIFF || request->form != FORM_AS_INPUT)
        return request->action == ACTION_DIFF || request->form == FORM_TEXT;
    if (request->output && has_ir_suffix(request->output))
        return g_str_has_suffix(request->output, ".ll");
    return job->input.text != nullptr;
}

static bool is_valid_text(const struct job *job, const GArray *pieces) {
    size_t size;
    g_autofree char *text = join_pieces(pieces, &size);
    struct input input = {text, size, .text = text};
    struct parsed parsed = {};
    struct verdict verdict = {.invalid = true};
    if (parse(&parsed, &input, job->name, &job->request->settings))
        verdict = verify_module(parsed.module);
    g_free(verdict.complaint);
    parsed_clear(&parsed);
    return !verdict.invalid;
}

static bool splice_edits(struct job *job) {
    LLVMValueRef misfit;
    job->splice = splice_new(job->outline, job->unit->history, job->parsed.slots, &misfit);
    const GPtrArray *reprinted = job->splice ? splice_reprinted(job->splice) : nullptr;
    if (reprinted && (reprinted->len || job->request->verify_each) &&
        !is_valid_text(job, splice_pieces(job->splice))) {
        misfit = item_at(reprinted, 0);
        g_clear_pointer(&job->splice, splice_free);
    }
    if (!job->splice) {
        job_say(job, SEVERITY_WARNING,
                "reprinting the whole module, without its comments: cannot edit the text%s%s%s",
                misfit ? " of function '" : "", misfit ? label_of(misfit) : "", misfit ? "'" : "");
        return false;
    }
    EACH_ITEM (LLVMValueRef, function, reprinted)
        job_say(job, SEVERITY_WARNING,
                "reprinting function '%s', without its comments: cannot edit its text",
                label_of(function));
    return true;
}

static bool is_unchanged(const struct job *job, bool as_text) {
    bool reprints = job->request->reprint && as_text && job->input.text;
    return !job->unit->history->edit_count && !reprints &&
           (as_text == (job->input.text != nullptr) || job->request->action == ACTION_DIFF);
}

static struct content choose_content(struct job *job) {
    const struct input *input = &job->input;
    struct content content = {nullptr, wants_text(job)};
    bool unchanged = is_unchanged(job, content.as_text);
    if (unchanged ||
        (content.as_text && input->text && !job->request->reprint && splice_edits(job))) {
        content.pieces = g_array_new(false, false, sizeof(struct iovec));
        struct iovec start = {(void *)input->bytes,
                              unchanged ? input->size : (size_t)(input->text - input->bytes)};
        g_array_append_val(content.pieces, start);
        if (!unchanged)
            g_array_append_vals(content.pieces, splice_pieces(job->splice)->data,
                                splice_pieces(job->splice)->len);
    } else if (job->outline) {
        drop_implied_declarations(job->outline, job->unit->history);
    }
    return content;
}

static int write_module(struct job *job, int fd, bool as_text) {
    const struct parsed *parsed = &job->parsed;
    input_release(&job->input);
    job->stage = STAGE_LLVM_WRITER;
    if (parsed->layout_assumed)
        LLVMSetDataLayout(parsed->module, "");
    int error = shim_write_module(parsed->module, fd, as_text);
    job->stage = STAGE_OWN_CODE;
    return error;
}

static int write_content(struct job *job, struct content content, int fd) {
    if (content.pieces)
        return write_pieces(fd, (const struct iovec *)content.pieces->data, content.pieces->len);
    return write_module(job, fd, content.as_text);
}

// What goes down a pipe cannot be taken back, so LLVM's writer gets to finish first.
static int write_to_stream(struct job *job, struct content content) {
    if (content.pieces)
        return job_is_sound(job) ? write_content(job, content, job->output.fd) : 0;
    int staged = scratch_file();
    if (staged < 0)
        return errno;
    int error = write_content(job, content, staged);
    if (!error && job_is_sound(job))
        error = copy_file(staged, job->output.fd);
    close(staged);
    return error;
}

static bool is_input_file(const struct job *job, const char *path) {
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_dev == job->input.status.st_dev && status.st_ino == job->input.status.st_ino;
}

static bool is_named_pipe(const char *path) {
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

static bool write_result(struct job *job, struct content content) {
    g_autofree char *path = destination_of(job->request, job->path);
    if (is_unchanged(job, content.as_text) && is_input_file(job, path))
        return true;
    if (job->request->in_place && !S_ISREG(job->input.status.st_mode))
        return job_fail(job, nullptr, "-i needs a regular file");
    // Its reader leaves when it is closed, so a second attempt could not open it again.
    if (is_named_pipe(path) && !job_is_sound(job))
        return false;
    struct output *output = &job->output;
    int error = output_open(output, path);
    if (error == EACCES && output->temporary)
        return job_fail(job, nullptr, "cannot write '%s': its folder is not writable", path);
    if (!error && job->request->in_place && !output->temporary)
        return job_fail(job, nullptr, "-i needs a file's name, not a descriptor");
    if (!error && !content.as_text && !job->request->force && !output->temporary &&
        isatty(output->fd))
        return job_fail(
            job, nullptr,
            "not writing bitcode to a terminal; use -S for text, -o FILE, or -f to insist");
    if (!error)
        error = output->temporary ? write_content(job, content, output->fd)
                                  : write_to_stream(job, content);
    if (!error && job_is_sound(job))
        error = output_commit(output);
    if (error == EPIPE)
        job->outcome->status = STATUS_FAILED;
    else if (error)
        job_fail(job, nullptr, "cannot write %s%s%s: %s", path ? "'" : "to ",
                 path ? path : "standard output", path ? "'" : "", strerror(error));
    return !error;
}

static bool disassemble(void *data) {
    struct job *job = data;
    return write_module(job, job->original, true) == 0;
}

bool keep_original(struct job *job) {
    job->original = scratch_file();
    if (job->original >= 0 && !job->input.text)
        job->disassembler = background_start(disassemble, job, job->input.size);
    if (job->original < 0 || (!job->input.text && !job->disassembler))
        return job_fail(job, nullptr, "cannot run diff: %s", strerror(errno));
    return true;
}

void drop_original(struct job *job) {
    background_cancel(&job->disassembler);
    if (job->original >= 0)
        close(job->original);
    job->original = -1;
}

static bool write_diff(struct job *job, struct content content) {
    if (is_unchanged(job, true))
        return true;
    int after = scratch_file();
    int error = after < 0 ? errno : write_content(job, content, after);
    if (!error && job->input.text)
        error = write_bytes(job->original, job->input.bytes, job->input.size);
    g_autofree char *problem = nullptr;
    if (error)
        problem = g_strdup(strerror(error));
    else if (!background_finish(&job->disassembler))
        problem = g_strdup("LLVM's writer failed on the input");
    else
        problem = unified_diff(job->original, after, job->name, job->outcome->diff);
    if (after >= 0)
        close(after);
    if (job->outcome->diff->len)
        job->outcome->status = STATUS_FOUND;
    return problem ? job_fail(job, nullptr, "cannot run diff: %s", problem) : true;
}

bool emit(struct job *job) {
    struct content content = choose_content(job);
    bool done =
        job->request->action == ACTION_DIFF ? write_diff(job, content) : write_result(job, content);
    g_clear_pointer(&content.pieces, g_array_unref);
    return done;
}
