#include "driver/background.h"

#include "driver/guard.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

struct errand {
    bool (*work)(void *data);
    void *data;
};

static void work_and_exit(void *data) {
    const struct errand *errand = data;
    _exit(!errand->work(errand->data));
}

pid_t background_start(bool (*work)(void *data), void *data, size_t input_size) {
    pid_t child = fork();
    if (child)
        return child < 0 ? 0 : child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Whatever there is to say, the parent finds it again and says it.
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    budget_begin(input_size, false);
    guarded(work_and_exit, &(struct errand){work, data});
    _exit(1);
}

bool background_finish(pid_t *child) {
    int status = *child ? -1 : 0;
    while (*child && waitpid(*child, &status, 0) < 0 && errno == EINTR)
        ;
    *child = 0;
    return status == 0;
}

void background_cancel(pid_t *child) {
    if (*child)
        kill(*child, SIGKILL);
    background_finish(child);
}
