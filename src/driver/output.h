// A destination that gets all of its new content or none of it.
#pragma once

#include <glib.h>
#include <signal.h>
#include <sys/uio.h>

struct output {
    int fd;          // where to write; -1 if not open
    char *temporary; // renamed to `target` at the end; null for a device or a pipe
    char *target;
    bool named; // the temporary file shows in its folder, and signals are held
    sigset_t signals;
};

// These return an errno value, or 0.

// A null path is standard output.
int output_open(struct output *output, const char *path);
int output_commit(struct output *output);
// Leaves a file with its old content. Safe to call on an output that is not open.
void output_abandon(struct output *output);

int write_pieces(int fd, const struct iovec *pieces, size_t count);
int write_bytes(int fd, const void *bytes, size_t size);
// Copies a file from its start.
int copy_file(int from, int to);

// The file that writing to a path would replace, through symbolic links. The caller frees it.
char *resolve_target(const char *path);
