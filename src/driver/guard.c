#include "driver/guard.h"

#include "ir/shim.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <llvm-c/ErrorHandling.h>
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

static constexpr size_t MEBIBYTE = (size_t)1 << 20;

// The man page states these under LIMITS.
static constexpr size_t STACK_SIZE = 8 * MEBIBYTE;
static constexpr size_t BASE_MEMORY = 1024 * MEBIBYTE;
static constexpr int MEMORY_PER_BYTE = 256;
static constexpr int BASE_SECONDS = 5;
static constexpr int SECONDS_PER_MEBIBYTE = 5;

static constexpr size_t RESERVE_SIZE = 4 * MEBIBYTE;

static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGPROF};

// Signal handlers take no context, so this much is global.
static struct {
    sigjmp_buf *exit;
    struct crash crash;
    const char *file;
    uintptr_t stack_top;
    struct rlimit memory;
    bool memory_limited;
    void *reserve; // given up when memory runs out, so that there is room to say so
} guard;

void guard_name_file(const char *name) { guard.file = name; }

#if !SANITIZED
// Replaces the C library's. A crash inside jemalloc leaves its locks held by work that is gone, and
// the next allocation would wait for ever.
int pthread_mutex_lock(pthread_mutex_t *mutex) {
    int error;
    while ((error = pthread_mutex_trylock(mutex)) == EBUSY && !guard.crash.kind)
        sched_yield();
    return error == EBUSY ? 0 : error;
}
#endif

static void say(const char *text) {
    if (write(STDERR_FILENO, text, strlen(text)) < 0)
        _exit(2);
}

static void escape(enum crash_kind kind, const char *reason) {
    guard.crash.kind = kind;
    g_strlcpy(guard.crash.reason, reason, sizeof guard.crash.reason);
    if (kind == CRASH_MEMORY && guard.reserve != MAP_FAILED) {
        munmap(guard.reserve, RESERVE_SIZE);
        guard.reserve = MAP_FAILED;
    }
    if (guard.exit)
        siglongjmp(*guard.exit, 1);
    say(guard.file ? guard.file : "amdgpu-fixup");
    say(kind == CRASH_MEMORY
            ? ": error: out of memory\n"
            : ": error: crashed; the input is damaged, or this is a bug in amdgpu-fixup\n");
    _exit(2);
}

static void on_signal(int number, siginfo_t *details, [[maybe_unused]] void *context) {
    // Without memory, `new` may abort, and GLib's report of it recurses until the stack overflows.
    if (errno == ENOMEM)
        escape(CRASH_MEMORY, "no memory");
    uintptr_t below_top = guard.stack_top - (uintptr_t)details->si_addr;
    if (number == SIGSEGV && below_top < 2 * STACK_SIZE)
        escape(CRASH_STACK, "stack overflow");
    if (number == SIGPROF)
        escape(CRASH_TIME, "out of time");
    escape(CRASH_FAULT, number == SIGABRT ? "abort" : "invalid access or instruction");
}

static void on_fatal_error(const char *reason) { escape(CRASH_FAULT, reason); }

static void on_out_of_memory([[maybe_unused]] void *data, const char *reason,
                             [[maybe_unused]] bool report) {
    escape(CRASH_MEMORY, reason);
}

static void on_glib_error([[maybe_unused]] const char *domain,
                          [[maybe_unused]] GLogLevelFlags level, const char *message,
                          [[maybe_unused]] void *data) {
    escape(strstr(message, "allocat") ? CRASH_MEMORY : CRASH_FAULT, message);
}

// Otherwise a file or a pipe of ours would take the number, and be mistaken for that stream.
static void fill_standard_descriptors(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0) // The wrong direction makes each use fail as before.
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void remove_crash_signals(sigset_t *set) {
    for (unsigned i = 0; i < G_N_ELEMENTS(crash_signals); i++)
        sigdelset(set, crash_signals[i]);
}

static void catch_crash_signals(void) {
    static char spare_stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, nullptr);
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (unsigned i = 0; i < G_N_ELEMENTS(crash_signals); i++)
        sigaction(crash_signals[i], &action, nullptr);
    // A parent's blocked signals are inherited.
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, nullptr, &blocked);
    remove_crash_signals(&blocked);
    sigprocmask(SIG_SETMASK, &blocked, nullptr);
}

void guard_install(void) {
    fill_standard_descriptors();
    guard.reserve =
        mmap(nullptr, RESERVE_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    guard.stack_top = (uintptr_t)__builtin_frame_address(0);
    // The depth that input may have should not depend on the user's shell.
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur != STACK_SIZE) {
        stack.rlim_cur = MIN(STACK_SIZE, stack.rlim_max);
        setrlimit(RLIMIT_STACK, &stack);
    }
    catch_crash_signals();
    // A file-size limit then shows as an error from write.
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN}, nullptr);
    // A parent that ignores this would hide our children's exit status.
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, nullptr);

    LLVMInstallFatalErrorHandler(on_fatal_error);
    shim_on_out_of_memory(on_out_of_memory);
    // The C++ library's own handler would print two lines that name no file.
    shim_on_exception(abort);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      on_glib_error, nullptr);
}

struct crash guarded(void (*work)(void *data), void *data) {
    sigjmp_buf *outer = guard.exit;
    sigjmp_buf here;
    if (sigsetjmp(here, 0)) {
        guard.exit = outer;
        budget_end();
        return guard.crash;
    }
    guard.exit = &here;
    work(data);
    guard.exit = outer;
    return (struct crash){CRASH_NONE, ""};
}

static void lift_memory_limit(void) {
    if (guard.memory_limited)
        setrlimit(RLIMIT_DATA, &guard.memory);
    guard.memory_limited = false;
}

void budget_begin(size_t input_size, bool limit_memory) {
    lift_memory_limit();
    time_t seconds = BASE_SECONDS + (time_t)(input_size * SECONDS_PER_MEBIBYTE / MEBIBYTE);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, nullptr);
    // A sanitizer's shadow memory would use up the limit.
    guard.memory_limited = limit_memory && !SANITIZED && getrlimit(RLIMIT_DATA, &guard.memory) == 0;
    if (!guard.memory_limited)
        return;
    size_t most = BASE_MEMORY + input_size * MEMORY_PER_BYTE;
    setrlimit(RLIMIT_DATA,
              &(struct rlimit){MIN(guard.memory.rlim_cur, most), guard.memory.rlim_max});
}

void budget_end(void) {
    setitimer(ITIMER_PROF, &(struct itimerval){}, nullptr);
    lift_memory_limit();
}
