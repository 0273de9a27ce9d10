#include "cli/response_files.h"

#include "driver/input.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static constexpr int MOST_RESPONSE_FILES = 1000;
static constexpr int MOST_MEBIBYTES = 256;

// Returns an errno value, or 0.
static int read_file(const char *path, GString *text) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return errno;
    int error = read_all(fd, text, (size_t)MOST_MEBIBYTES << 20);
    close(fd);
    return error;
}

// Puts the file's arguments on the stack, the first on top.
static char *push_file(const char *path, GPtrArray *stack) {
    g_autoptr(GString) text = g_string_new(nullptr);
    int failure = read_file(path, text);
    if (failure == EFBIG)
        return g_strdup_printf("@%s: larger than the limit of %d MiB", path, MOST_MEBIBYTES);
    if (failure)
        return g_strdup_printf("@%s: cannot read: %s", path, strerror(failure));
    if (strlen(text->str) < text->len)
        return g_strdup_printf("@%s: holds a NUL byte; write UTF-8, with white space between the "
                               "arguments",
                               path);

    g_autoptr(GError) error = nullptr;
    g_auto(GStrv) arguments = nullptr;
    int count = 0;
    const char *start = text->str + (g_str_has_prefix(text->str, "\xEF\xBB\xBF") ? 3 : 0);
    g_auto(GStrv) lines = g_strsplit(start, "\r\n", -1);
    g_autofree char *joined = g_strjoinv("\n", lines);
    if (!g_shell_parse_argv(joined, &count, &arguments, &error) &&
        !g_error_matches(error, G_SHELL_ERROR, G_SHELL_ERROR_EMPTY_STRING))
        return g_strdup_printf("@%s: a quote or a backslash is left open", path);
    while (count > 0)
        g_ptr_array_add(stack, g_strdup(arguments[--count]));
    return nullptr;
}

char *expand_arguments(char **arguments, GPtrArray *words) {
    g_autoptr(GPtrArray) stack = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = g_strv_length(arguments); i-- > 0;)
        g_ptr_array_add(stack, g_strdup(arguments[i]));
    bool literal = false;
    for (unsigned files = 0; stack->len;) {
        g_autofree char *word = g_ptr_array_steal_index(stack, stack->len - 1);
        literal |= strcmp(word, "--") == 0;
        if (literal || word[0] != '@' || !word[1]) {
            g_ptr_array_add(words, g_steal_pointer(&word));
            continue;
        }
        char *problem =
            ++files > MOST_RESPONSE_FILES
                ? g_strdup_printf("%s: more than %d response files; does one name itself?", word,
                                  MOST_RESPONSE_FILES)
                : push_file(word + 1, stack);
        if (problem)
            return problem;
    }
    return nullptr;
}
