// The bytes of one input file.
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <sys/stat.h>

struct input {
    const char *bytes; // followed by a NUL
    size_t size;
    const char *text; // past any byte-order mark; null for bitcode
    struct stat status;
    LLVMMemoryBufferRef mapped;
    GString *streamed;
};

// "-" is standard input. Returns why the file cannot be IR, or null. The caller frees that.
char *input_read(struct input *input, const char *path, bool spare_core);
// Gives back the memory of a mapped file. Its bytes stay readable.
void input_release(const struct input *input);
void input_clear(struct input *input);
// After a failed read or write. An inherited descriptor may be non-blocking, so this waits for it.
bool should_retry(int fd, short event);
// Appends all that a descriptor gives, up to `limit` bytes. Returns an errno value, or 0.
int read_all(int fd, GString *bytes, size_t limit);
