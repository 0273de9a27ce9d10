// From the command line to a request.
#pragma once

#include "driver/request.h"

struct command {
    struct request request;
    GString *answer;  // what --help and its kin have to say; if not empty, there is nothing to run
    char *problem;    // with the usage
    GPtrArray *words; // these two hold the request's strings
    GString *features;
};

struct command parse_command(char **arguments);
void command_clear(struct command *command);
