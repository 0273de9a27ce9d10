#include "driver/input.h"

#include "driver/heap.h"
#include "ir/shim.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static constexpr size_t LARGEST_INPUT = (size_t)2 << 30;
static constexpr size_t LONG_STREAM = 1 << 20;
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define MAGIC(text) text, sizeof(text) - 1

bool should_retry(int fd, short event) {
    return errno == EINTR || (errno == EAGAIN && poll(&(struct pollfd){fd, event, 0}, 1, -1) >= 0);
}

int read_all(int fd, GString *bytes, size_t limit) {
    constexpr int CHUNK = 1 << 16;
    while (bytes->len <= limit) {
        size_t before = bytes->len;
        g_string_set_size(bytes, before + CHUNK);
        ssize_t count = read(fd, bytes->str + before, CHUNK);
        int error = count < 0 && !should_retry(fd, POLLIN) ? errno : 0;
        g_string_truncate(bytes, before + MAX(count, 0));
        if (count == 0 || error)
            return error;
    }
    return EFBIG;
}

static bool starts_with(const struct input *input, const char *magic, size_t length) {
    return input->size >= length && memcmp(input->bytes, magic, length) == 0;
}

// Files that builds hand over by mistake.
static const char *other_format(const struct input *input) {
    static const char bundle[] =
        "an offload bundle; take the device IR out with clang-offload-bundler";
    static const char utf16[] = "UTF-16 text; save it as UTF-8";
    static const struct {
        const char *magic;
        size_t length;
        const char *name;
    } formats[] = {
        {MAGIC("\177ELF"), "an ELF file; pass the IR that it is compiled from"},
        {MAGIC("__CLANG_OFFLOAD_BUNDLE__"), bundle},
        {MAGIC("CCOB"), bundle},
        {MAGIC("\n; __CLANG_OFFLOAD_BUNDLE__"), bundle},
        {MAGIC("\x10\xFF\x10\xAD"), "an offload binary; take the device IR out of it first"},
        {MAGIC("!<arch>\n"), "an archive; pass its members"},
        {MAGIC("\x03\x02\x23\x07"), "SPIR-V"},
        {MAGIC("\x1F\x8B"), "compressed with gzip"},
        {MAGIC("\xFF\xFE"), utf16},
        {MAGIC("\xFE\xFF"), utf16},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(formats); i++)
        if (starts_with(input, formats[i].magic, formats[i].length))
            return formats[i].name;
    const char *bytes = input->bytes;
    bool every_other_is_nul = input->size >= 4 && !bytes[0] != !bytes[1] &&
                              !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3];
    return every_other_is_nul ? utf16 : nullptr;
}

static int stream(struct input *input, const char *path, bool standard, bool spare_core) {
    int fd = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return errno;
    input->streamed = g_string_new(nullptr);
    int error = read_all(fd, input->streamed, LONG_STREAM);
    // The module will be built in the blocks that this buffer outgrows.
    if (error == EFBIG && spare_core)
        heap_prepare_ahead();
    if (error == EFBIG)
        error = read_all(fd, input->streamed, LARGEST_INPUT);
    if (!standard)
        close(fd);
    input->bytes = input->streamed->str;
    input->size = input->streamed->len;
    return error;
}

static char *load(struct input *input, const char *path, bool spare_core) {
    bool standard = strcmp(path, "-") == 0;
    int error =
        (standard ? fstat(STDIN_FILENO, &input->status) : stat(path, &input->status)) ? errno : 0;
    bool regular = !error && S_ISREG(input->status.st_mode);
    if (regular && (size_t)input->status.st_size > LARGEST_INPUT)
        error = EFBIG;
    if (!error && (standard || !regular || !input->status.st_size))
        error = stream(input, path, standard, spare_core);
    if (error == EFBIG)
        return g_strdup("the file is larger than the limit of 2 GiB");
    if (error)
        return g_strdup_printf("cannot read: %s", strerror(error));
    if (input->streamed)
        return nullptr;

    char *message;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &input->mapped, &message)) {
        char *problem = g_strdup_printf("cannot read: %s", message);
        LLVMDisposeMessage(message);
        return problem;
    }
    input->bytes = LLVMGetBufferStart(input->mapped);
    input->size = LLVMGetBufferSize(input->mapped);
    return nullptr;
}

char *input_read(struct input *input, const char *path, bool spare_core) {
    char *problem = load(input, path, spare_core);
    if (problem || starts_with(input, MAGIC("BC\xC0\xDE")) ||
        starts_with(input, MAGIC("\xDE\xC0\x17\x0B")))
        return problem;
    if (other_format(input))
        return g_strdup_printf("not LLVM IR: the file is %s", other_format(input));
    input->text =
        input->bytes + (starts_with(input, MAGIC(BYTE_ORDER_MARK)) ? strlen(BYTE_ORDER_MARK) : 0);
    return nullptr;
}

void input_release(const struct input *input) {
    if (input->mapped && shim_is_mapped(input->mapped))
        madvise((void *)input->bytes, input->size, MADV_DONTNEED);
}

void input_clear(struct input *input) {
    g_clear_pointer(&input->mapped, LLVMDisposeMemoryBuffer);
    if (input->streamed)
        g_string_free(input->streamed, true);
    *input = (struct input){};
}
