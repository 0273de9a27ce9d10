// Runs the user's llc for the rule that asks it.
#pragma once

#include "driver/request.h"

struct back_end llc_back_end(const struct request *request);
