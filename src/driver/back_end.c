#include "driver/back_end.h"

#include "driver/programs.h"
#include "ir/shim.h"
#include <elf.h>
#include <errno.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// llc loops for ever on some input. Its processor time grows with the size of the bitcode.
static constexpr int LEAST_SECONDS = 120;
static constexpr int BYTES_PER_SECOND = 2000;

static void add_option(GStrvBuilder *arguments, const char *name, const char *value) {
    g_autofree char *option = g_strconcat(name, value, nullptr);
    if (value && *value)
        g_strv_builder_add(arguments, option);
}

static char **command_for(const struct back_end *back_end, const char *cpu) {
    const struct settings *settings = back_end->settings;
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_strv_builder_add(arguments, back_end->program);
    // An object file, so that inline assembly is assembled too.
    add_option(arguments, "-filetype=", "obj");
    add_option(arguments, "-pass-remarks=", "amdgpu-remove-incompatible-functions");
    add_option(arguments, "-disable-symbolication=", "true");
    add_option(arguments, "-mcpu=", cpu);
    add_option(arguments, "-mattr=", settings->features);
    add_option(arguments, "-denormal-fp-math=", settings->denormal);
    add_option(arguments, "-denormal-fp-math-f32=", settings->denormal_f32);
    return g_strv_builder_end(arguments);
}

// llc inherits the limit. It leaves this process, which only waits meanwhile, as much.
static int run_limited(char **command, int input, rlim_t seconds, GString *object,
                       GString *messages) {
    struct rlimit before;
    getrlimit(RLIMIT_CPU, &before);
    rlim_t limit = MIN(before.rlim_cur, seconds + (clock() / CLOCKS_PER_SEC));
    setrlimit(RLIMIT_CPU, &(struct rlimit){limit, before.rlim_max});
    int status = run_program((const char *const *)command, input, object, messages);
    setrlimit(RLIMIT_CPU, &before);
    return status;
}

static enum compilation compile(const struct back_end *back_end, LLVMModuleRef module,
                                const char *cpu, GString *messages) {
    // llc reports most faults by aborting.
    setrlimit(RLIMIT_CORE, &(struct rlimit){});
    int input = scratch_file();
    int error = input < 0 ? errno : shim_write_module(module, input, false);
    int status = -1;
    if (error) {
        g_string_append(messages, strerror(error));
    } else {
        g_auto(GStrv) command = command_for(back_end, cpu);
        g_autoptr(GString) object = g_string_new(nullptr);
        rlim_t seconds = LEAST_SECONDS + (lseek(input, 0, SEEK_END) / BYTES_PER_SECOND);
        lseek(input, 0, SEEK_SET);
        status = run_limited(command, input, seconds, object, messages);
        // Success without an object file is no answer.
        if (!status && !g_str_has_prefix(object->str, ELFMAG))
            status = W_EXITCODE(1, 0);
    }
    if (input >= 0)
        close(input);
    if (status > 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return COMPILATION_ENDLESS;
    return status < 0 ? COMPILATION_NOT_STARTED : status ? COMPILATION_FAILED : COMPILATION_DONE;
}

struct back_end llc_back_end(const struct request *request) {
    return (struct back_end){request->llc ? request->llc : LLVM_TOOLS "/llc", &request->settings,
                             compile};
}
