#include "driver/programs.h"

#include "driver/input.h"

#include <errno.h>
#include <sched.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

unsigned available_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) ? g_get_num_processors()
                                                      : (unsigned)CPU_COUNT(&cores);
}

int scratch_file(void) { return memfd_create("amdgpu-fixup", 0); }

static void drain(int fd, GString *text) {
    if (fd < 0)
        return;
    lseek(fd, 0, SEEK_SET);
    read_all(fd, text, G_MAXSSIZE);
    close(fd);
}

// posix_spawn, unlike GLib's fork, does not copy the page tables of a large module.
int run_program(const char *const *arguments, int input, GString *output, GString *errors) {
    int streams[] = {input, scratch_file(), scratch_file()};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++)
        if (streams[i] >= 0)
            posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    // We read what the programs say, so it must not be translated.
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", true);

    pid_t child;
    int error = streams[1] < 0 || streams[2] < 0
                    ? EMFILE
                    : posix_spawnp(&child, arguments[0], &actions, nullptr,
                                   (char *const *)arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    int status = -1;
    while (!error && waitpid(child, &status, 0) < 0 && errno == EINTR)
        ;
    drain(streams[1], output);
    drain(streams[2], errors);
    if (error)
        g_string_append(errors, strerror(error));
    return status;
}
