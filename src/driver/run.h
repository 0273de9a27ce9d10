// A whole run: all files, their report, the progress line and the statistics.
#pragma once

#include "driver/request.h"

enum status run(const struct request *request);
// Writes to standard output or error, and empties the text. Says so if it cannot.
bool flush_text(int fd, GString *text);
// Whether the descriptor is a terminal that understands escape sequences.
bool is_capable_terminal(int fd);
