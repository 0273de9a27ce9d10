// Writes a module's recorded edits into the text that it was parsed from.
#pragma once

#include "ir/history.h"
#include "ir/shim.h"
#include "text/outline.h"

struct splice;

// Null if the text cannot take the edits; `*misfit` is then the function at fault, or null.
struct splice *splice_new(struct outline *outline, struct history *history,
                          const struct shim_slots *slots, LLVMValueRef *misfit);
void splice_free(struct splice *splice);

// The new text, as struct iovec that point into the old text and into the splice.
const GArray *splice_pieces(const struct splice *splice);
// The functions whose bodies LLVM's printer had to write. Check that such text parses.
const GPtrArray *splice_reprinted(const struct splice *splice);

// Erases the declarations that the parser made up for calls which are now gone, so that the module
// is the same as the spliced text would give.
void drop_implied_declarations(struct outline *outline, struct history *history);
