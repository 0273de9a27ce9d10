// Runs the jobs in worker processes, so that a crash on one file costs no other.
#pragma once

#include "driver/request.h"

struct outcome outcome_new(void);
void outcome_clear(struct outcome *outcome);

// Hands over each file's outcome in the order of the files.
void run_pool(const struct request *request,
              void (*receive)(const struct outcome *outcome, void *data), void *data);
