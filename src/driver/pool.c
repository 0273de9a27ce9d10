#include "driver/pool.h"

#include "driver/job.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static constexpr int TEXT_COUNT = 3;

// What a worker sends for a file, followed by the texts.
struct header {
    unsigned file;
    struct outcome outcome;
    size_t lengths[TEXT_COUNT];
};

// In memory that all processes share.
struct board {
    atomic_uint next_file;
    unsigned taken[]; // for each worker, 1 + the file that it took last
};

struct pool {
    const struct request *request;
    struct board *board;
    struct pollfd *pipes;
    pid_t *workers;
    struct outcome *outcomes; // by file; `findings` is null until it has come
    unsigned delivered;
};

struct outcome outcome_new(void) {
    return (struct outcome){.findings = g_string_new(nullptr),
                            .messages = g_string_new(nullptr),
                            .diff = g_string_new(nullptr)};
}

void outcome_clear(struct outcome *outcome) {
    g_string_free(outcome->findings, true);
    g_string_free(outcome->messages, true);
    g_string_free(outcome->diff, true);
}

static bool send_outcome(int fd, unsigned file, const struct outcome *outcome) {
    const GString *texts[TEXT_COUNT] = {outcome->findings, outcome->messages, outcome->diff};
    struct header header = {file, *outcome, {}};
    struct iovec pieces[1 + TEXT_COUNT] = {{&header, sizeof header}};
    for (unsigned i = 0; i < TEXT_COUNT; i++) {
        header.lengths[i] = texts[i]->len;
        pieces[i + 1] = (struct iovec){texts[i]->str, texts[i]->len};
    }
    return write_pieces(fd, pieces, G_N_ELEMENTS(pieces)) == 0;
}

static bool read_exactly(int fd, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = read(fd, (char *)bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += MAX(count, 0);
    }
    return true;
}

static bool receive_outcome(struct pool *pool, int fd) {
    struct header header;
    if (!read_exactly(fd, &header, sizeof header) || header.file >= pool->request->files->len)
        return false;
    struct outcome outcome = outcome_new();
    GString *texts[TEXT_COUNT] = {outcome.findings, outcome.messages, outcome.diff};
    for (unsigned i = 0; i < TEXT_COUNT; i++) {
        if (!read_exactly(fd, g_string_set_size(texts[i], header.lengths[i])->str,
                          header.lengths[i])) {
            outcome_clear(&outcome);
            return false;
        }
    }
    outcome.status = header.outcome.status;
    memcpy(outcome.tallies, header.outcome.tallies, sizeof outcome.tallies);
    pool->outcomes[header.file] = outcome;
    return true;
}

static void work(const struct pool *pool, unsigned worker, int fd) {
    const GPtrArray *files = pool->request->files;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (unsigned file; (file = atomic_fetch_add(&pool->board->next_file, 1)) < files->len;) {
        pool->board->taken[worker] = file + 1;
        struct outcome outcome = outcome_new();
        do_job(pool->request, files->pdata[file], true, &outcome);
        if (!send_outcome(fd, file, &outcome) || outcome.tainted)
            _exit(0);
        outcome_clear(&outcome);
    }
    // Only a full exit lets the sanitizer look for leaks.
    (SANITIZED ? exit : _exit)(0);
}

static void start_worker(struct pool *pool, unsigned worker) {
    int ends[2];
    pool->pipes[worker] = (struct pollfd){-1, POLLIN, 0};
    pool->board->taken[worker] = 0;
    if (pool->board->next_file >= pool->request->files->len || pipe2(ends, O_CLOEXEC))
        return;
    pool->workers[worker] = fork();
    if (pool->workers[worker] == 0) {
        close(ends[0]);
        work(pool, worker, ends[1]);
    }
    close(ends[1]);
    if (pool->workers[worker] > 0)
        pool->pipes[worker].fd = ends[0];
    else
        close(ends[0]);
}

static void fail_file(struct pool *pool, unsigned file, const char *reason) {
    const struct request *request = pool->request;
    if (file < pool->delivered || pool->outcomes[file].findings)
        return;
    pool->outcomes[file] = outcome_new();
    pool->outcomes[file].status = STATUS_FAILED;
    report_message(pool->outcomes[file].messages, request->color_messages,
                   display_name(request, request->files->pdata[file]), (struct position){},
                   SEVERITY_ERROR, "%s", reason);
}

static void replace_worker(struct pool *pool, unsigned worker) {
    close(pool->pipes[worker].fd);
    int status = 0;
    waitpid(pool->workers[worker], &status, 0);
    if (pool->board->taken[worker])
        fail_file(pool, pool->board->taken[worker] - 1,
                  WIFSIGNALED(status) ? "its worker process was killed, perhaps for lack of memory"
                                      : "its worker process ended early");
    start_worker(pool, worker);
}

static bool has_worker(const struct pool *pool) {
    for (unsigned worker = 0; worker < pool->request->jobs; worker++)
        if (pool->pipes[worker].fd >= 0)
            return true;
    return false;
}

void run_pool(const struct request *request,
              void (*receive)(const struct outcome *outcome, void *data), void *data) {
    unsigned file_count = request->files->len;
    size_t board_size = sizeof(struct board) + request->jobs * sizeof(unsigned);
    g_autofree struct pollfd *pipes = g_new0(struct pollfd, request->jobs);
    g_autofree pid_t *workers = g_new0(pid_t, request->jobs);
    g_autofree struct outcome *outcomes = g_new0(struct outcome, file_count);
    struct board *board =
        mmap(nullptr, board_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    struct pool pool = {request, board, pipes, workers, outcomes, 0};
    for (unsigned worker = 0; worker < request->jobs; worker++)
        start_worker(&pool, worker);

    while (pool.delivered < file_count || has_worker(&pool)) {
        if (!has_worker(&pool))
            fail_file(&pool, pool.delivered, "cannot start a worker process");
        else if (poll(pipes, request->jobs, -1) > 0)
            for (unsigned worker = 0; worker < request->jobs; worker++)
                if (pipes[worker].revents && !receive_outcome(&pool, pipes[worker].fd))
                    replace_worker(&pool, worker);
        for (; pool.delivered < file_count && outcomes[pool.delivered].findings; pool.delivered++) {
            receive(&outcomes[pool.delivered], data);
            outcome_clear(&outcomes[pool.delivered]);
        }
    }
    munmap(board, board_size);
}
