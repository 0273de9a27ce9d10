#include "driver/diff.h"

#include "driver/programs.h"
#include "report/report.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

// Neither tool follows a link or "..", so the diff names the file that -i would replace.
static char *path_to_patch(const char *name) {
    g_autofree char *real = realpath(name, nullptr);
    g_autofree char *folder = realpath(".", nullptr);
    return g_strdup(real && folder ? path_within(folder, real) : short_path(name));
}

// Both tools read a name in C's quotes, which a space or an unusual byte needs.
static char *label_for(char side, const char *path) {
    g_autofree char *label = g_strdup_printf("%c/%s", side, path + strspn(path, "/"));
    g_autofree char *escaped = g_strescape(label, nullptr);
    return strpbrk(escaped, "\\ ") ? g_strdup_printf("\"%s\"", escaped) : g_steal_pointer(&label);
}

char *unified_diff(int before, int after, const char *name, GString *diff) {
    g_autofree char *path = path_to_patch(name);
    g_autofree char *old_label = label_for('a', path);
    g_autofree char *new_label = label_for('b', path);
    g_autofree char *old_path = g_strdup_printf("/dev/fd/%d", before);
    g_autofree char *new_path = g_strdup_printf("/dev/fd/%d", after);
    const char *arguments[] = {"diff",    "-au",    "--label", old_label, "--label",
                               new_label, old_path, new_path,  nullptr};
    g_autoptr(GString) errors = g_string_new(nullptr);
    int status = run_program(arguments, -1, diff, errors);
    if (status >= 0 && WIFEXITED(status) && WEXITSTATUS(status) <= 1)
        return nullptr;
    g_string_truncate(diff, 0);
    return g_strdup(errors->len ? g_strchomp(errors->str) : "it ended early");
}
