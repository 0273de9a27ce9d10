// Which lanes of a value are canonical in the machine code, whatever opt and llc fold on the way.
// docs/canonicalize.md gives the reasoning.
#pragma once

#include "ir/unit.h"

struct canonical;

// Its answers hold until the module is edited.
struct canonical *canonical_new(struct unit *unit, bool linked);
void canonical_free(struct canonical *analysis);

// Why a call to llvm.canonicalize must stay, or null if its operand can take its place.
const char *why_call_stays(struct canonical *analysis, LLVMValueRef call);
