#include "cli/arguments.h"
#include "driver/run.h"

#include <unistd.h>

int main([[maybe_unused]] int count, char **arguments) {
    struct command command = parse_command(arguments);
    enum status status = STATUS_FAILED;
    if (command.problem) {
        g_autoptr(GString) text = g_string_new(nullptr);
        report_message(text, false, nullptr, (struct position){}, SEVERITY_ERROR, "%s",
                       command.problem);
        flush_text(STDERR_FILENO, g_string_append(text, "Try '" PROGRAM " --help'.\n"));
    } else if (command.answer->len) {
        status = flush_text(STDOUT_FILENO, command.answer) ? STATUS_CLEAN : STATUS_FAILED;
    } else {
        status = run(&command.request);
    }
    command_clear(&command);
    return (int)status;
}
