// Finds the line and column in text input of what a finding or the parser points at.
#pragma once

#include "ir/findings.h"
#include "ir/history.h"
#include "text/outline.h"

// `findings` are in the order of their places, so each function is read once.
void locate_findings(struct outline *outline, struct history *history, const GPtrArray *findings);
// Columns count characters.
struct position position_in(const char *text, const char *at);
