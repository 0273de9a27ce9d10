#include "driver/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static bool names_descriptor(const char *path) {
    return g_str_has_prefix(path, "/dev/fd/") || g_str_has_prefix(path, "/proc/");
}

char *resolve_target(const char *path) {
    char *target = g_strdup(path);
    char link[PATH_MAX];
    for (unsigned i = 0; i < MOST_LINKS && !names_descriptor(target); i++) {
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            break;
        link[length] = '\0';
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return target;
}

// Opening /dev/stdout anew would lose its offset, and fails on a socket.
static int open_stream(const char *target) {
    const char *number = strrchr(target, '/');
    if (g_str_has_prefix(target, "/dev/fd/") || g_str_has_prefix(target, "/proc/self/fd/"))
        return fcntl((int)strtol(number + 1, NULL, 10), F_DUPFD_CLOEXEC, 3);
    return open(target, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
}

// A signal that comes while the temporary file exists takes effect once it is gone.
static void hold_signals(sigset_t *before) {
    static const int from_faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    sigset_t held;
    sigfillset(&held);
    for (unsigned i = 0; i < G_N_ELEMENTS(from_faults); i++)
        sigdelset(&held, from_faults[i]);
    sigprocmask(SIG_BLOCK, &held, before);
}

static int open_temporary(struct output *output, const struct stat *old) {
    if (old && access(output->target, W_OK))
        return errno;
    g_autofree char *folder = g_path_get_dirname(output->target);
    output->temporary = g_build_filename(folder, ".amdgpu-fixup-XXXXXX", NULL);
    hold_signals(&output->signals);
    output->fd = g_mkstemp_full(output->temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
    if (output->fd < 0)
        return errno;
    // Only root may give a file away, so the owner is kept where that is possible.
    if (old && fchown(output->fd, old->st_uid, old->st_gid) && fchown(output->fd, -1, old->st_gid))
        return fchmod(output->fd, old->st_mode & ACCESSPERMS) ? errno : 0;
    return old && fchmod(output->fd, old->st_mode & ALLPERMS) ? errno : 0;
}

int output_open(struct output *output, const char *path) {
    output->target = resolve_target(path ? path : "/dev/fd/1");
    struct stat old;
    bool stream = names_descriptor(output->target);
    bool exists = !stream && stat(output->target, &old) == 0;
    if (!stream && !exists && errno != ENOENT)
        return errno;
    if (!stream && (!exists || S_ISREG(old.st_mode)))
        return open_temporary(output, exists ? &old : NULL);
    output->fd = open_stream(output->target);
    return output->fd < 0 ? errno : 0;
}

static int finish(struct output *output, bool keep) {
    bool opened = output->fd >= 0;
    int error = opened && close(output->fd) ? errno : 0;
    if (output->temporary) {
        if (keep && !error && rename(output->temporary, output->target))
            error = errno;
        if (opened && (!keep || error))
            unlink(output->temporary);
        sigprocmask(SIG_SETMASK, &output->signals, NULL);
    }
    output->fd = -1;
    g_clear_pointer(&output->temporary, g_free);
    g_clear_pointer(&output->target, g_free);
    return error;
}

int output_commit(struct output *output) { return finish(output, true); }

void output_abandon(struct output *output) { finish(output, false); }

// A descriptor that we inherit may be non-blocking.
static bool should_retry(int fd) {
    return errno == EINTR ||
           (errno == EAGAIN && poll(&(struct pollfd){fd, POLLOUT, 0}, 1, -1) >= 0);
}

int write_bytes(int fd, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(fd, (const char *)bytes + done, size - done);
        if (count < 0 && !should_retry(fd))
            return errno;
        done += MAX(count, 0);
    }
    return 0;
}

int write_pieces(int fd, const struct iovec *pieces, size_t count) {
    for (const struct iovec *end = pieces + count; pieces < end;) {
        ssize_t written = writev(fd, pieces, (int)MIN(end - pieces, IOV_MAX));
        if (written < 0 && !should_retry(fd))
            return errno;
        size_t left = MAX(written, 0);
        while (pieces < end && left >= pieces->iov_len)
            left -= pieces++->iov_len;
        if (!left)
            continue;
        int error = write_bytes(fd, (const char *)pieces->iov_base + left, pieces->iov_len - left);
        if (error)
            return error;
        pieces++;
    }
    return 0;
}

int copy_file(int from, int to) {
    char buffer[1 << 16];
    for (off_t offset = 0;;) {
        ssize_t count = pread(from, buffer, sizeof buffer, offset);
        int error = count < 0 ? errno : write_bytes(to, buffer, count);
        if (error || !count)
            return error;
        offset += count;
    }
}
