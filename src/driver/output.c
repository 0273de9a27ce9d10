#include "driver/output.h"

#include "driver/guard.h"
#include "driver/input.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/limits.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define TEMPORARY_PREFIX ".amdgpu-fixup-"
#define OWN_DESCRIPTORS "/proc/self/fd"

static constexpr int MOST_LINKS = 40;

// The number in /dev/fd/N or /proc/PROCESS/fd/N, or -1.
static int descriptor_in(const char *path) {
    if (!g_str_has_prefix(path, "/dev/fd/") && !g_str_has_prefix(path, "/proc/"))
        return -1;
    const char *number = strrchr(path, '/') + 1;
    guint64 value;
    return strncmp(number - strlen("/fd/"), "/fd/", strlen("/fd/")) == 0 &&
                   g_ascii_string_to_unsigned(number, 10, 0, INT_MAX, &value, nullptr)
               ? (int)value
               : -1;
}

char *resolve_target(const char *path) {
    char *target = g_strdup(path);
    char link[PATH_MAX];
    for (unsigned i = 0; i < MOST_LINKS && descriptor_in(target) < 0; i++) {
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            break;
        link[length] = '\0';
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target =
            g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, nullptr);
    }
    return target;
}

// Opening /dev/stdout anew would lose its offset, and fails on a socket.
static int open_stream(const char *target) {
    bool own = g_str_has_prefix(target, "/dev/fd/") || g_str_has_prefix(target, OWN_DESCRIPTORS);
    if (own && descriptor_in(target) >= 0)
        return fcntl(descriptor_in(target), F_DUPFD_CLOEXEC, 3);
    return open(target, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
}

// A signal that comes while the temporary file has a name takes effect once that is gone.
static void hold_signals(sigset_t *before) {
    sigset_t held;
    sigfillset(&held);
    remove_crash_signals(&held);
    sigprocmask(SIG_BLOCK, &held, before);
}

// With an access list the mode's group bits are only its mask, and alone they would grant too much.
static int copy_access_list(const char *from, int to) {
    static const char key[] = "system.posix_acl_access";
    char list[XATTR_SIZE_MAX];
    ssize_t size = getxattr(from, key, list, sizeof list);
    if (size >= 0)
        return fsetxattr(to, key, list, size, 0) ? errno : 0;
    fremovexattr(to, key);
    return 0;
}

static int copy_permissions(const struct output *output, const struct stat *old) {
    // Only root may give a file away, so the owner is kept where that is possible.
    bool same_group = fchown(output->fd, old->st_uid, old->st_gid) == 0 ||
                      fchown(output->fd, -1, old->st_gid) == 0;
    if (fchmod(output->fd, old->st_mode & (same_group ? ALLPERMS : ACCESSPERMS)))
        return errno;
    return copy_access_list(output->target, output->fd);
}

// A file with no name is gone even after SIGKILL, but not every file system has those.
static int open_temporary(struct output *output, const struct stat *old) {
    if (old && access(output->target, W_OK))
        return errno;
    g_autofree char *folder = g_path_get_dirname(output->target);
    int mode = old ? 0600 : 0666;
    output->temporary = g_build_filename(folder, TEMPORARY_PREFIX "XXXXXX", nullptr);
    if (access(OWN_DESCRIPTORS, X_OK) == 0)
        output->fd = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    output->named = output->fd < 0;
    if (output->named) {
        hold_signals(&output->signals);
        output->fd = g_mkstemp_full(output->temporary, O_WRONLY | O_CLOEXEC, mode);
    }
    if (output->fd < 0)
        return errno;
    return old ? copy_permissions(output, old) : 0;
}

// A link cannot replace a file, so this takes a name of its own first: its inode's number.
static int name_temporary(struct output *output) {
    struct stat status;
    if (fstat(output->fd, &status))
        return errno;
    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *source = g_strdup_printf(OWN_DESCRIPTORS "/%d", output->fd);
    g_free(output->temporary);
    output->temporary =
        g_strdup_printf("%s/" TEMPORARY_PREFIX "%ju", folder, (uintmax_t)status.st_ino);
    hold_signals(&output->signals);
    output->named = true;
    return linkat(AT_FDCWD, source, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) ? errno : 0;
}

int output_open(struct output *output, const char *path) {
    output->target = resolve_target(path ? path : "/dev/fd/1");
    struct stat old;
    bool stream = descriptor_in(output->target) >= 0;
    bool exists = !stream && stat(output->target, &old) == 0;
    if (!stream && !exists && errno != ENOENT)
        return errno;
    if (!stream && (!exists || S_ISREG(old.st_mode)))
        return open_temporary(output, exists ? &old : nullptr);
    output->fd = open_stream(output->target);
    return output->fd < 0 ? errno : 0;
}

static int finish(struct output *output, bool keep) {
    bool opened = output->fd >= 0;
    bool nameless = opened && output->temporary && !output->named;
    int error = keep && nameless ? name_temporary(output) : 0;
    if (opened && close(output->fd) && !error)
        error = errno;
    if (output->temporary && output->named) {
        if (keep && !error && rename(output->temporary, output->target))
            error = errno;
        if (opened && (!keep || error))
            unlink(output->temporary);
        sigprocmask(SIG_SETMASK, &output->signals, nullptr);
    }
    output->fd = -1;
    output->named = false;
    g_clear_pointer(&output->temporary, g_free);
    g_clear_pointer(&output->target, g_free);
    return error;
}

int output_commit(struct output *output) { return finish(output, true); }

void output_abandon(struct output *output) { finish(output, false); }

int write_bytes(int fd, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(fd, (const char *)bytes + done, size - done);
        if (count < 0 && !should_retry(fd, POLLOUT))
            return errno;
        done += MAX(count, 0);
    }
    return 0;
}

int write_pieces(int fd, const struct iovec *pieces, size_t count) {
    for (const struct iovec *end = pieces + count; pieces < end;) {
        ssize_t written = writev(fd, pieces, (int)MIN(end - pieces, IOV_MAX));
        if (written < 0 && !should_retry(fd, POLLOUT))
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
