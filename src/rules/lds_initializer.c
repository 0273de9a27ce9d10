#include "rules/rules.h"

static void run(struct unit *unit) {
    EACH_GLOBAL (global, unit->module) {
        LLVMValueRef initializer = LLVMGetInitializer(global);
        if (address_space_of(global) == SPACE_LDS && initializer && !LLVMIsUndef(initializer))
            report(unit, global, SEVERITY_ERROR,
                   "LDS variable '%s' has an initializer, which the hardware cannot apply and llc "
                   "refuses; make it poison and store the first values in the kernel",
                   label_of(global));
    }
}

const struct rule lds_initializer_rule = {
    .name = "lds-initializer",
    .summary = "report LDS variables that have an initializer",
    .explanation = "LDS starts each work-group with whatever was there before, so a variable in "
                   "address space 3 cannot have an initializer, not even zero. Only you know "
                   "whether the kernel relies on it, so it is reported and not removed.",
    .before = "@tile = internal addrspace(3) global [64 x i32] zeroinitializer",
    .after = "@tile = internal addrspace(3) global [64 x i32] poison",
    .run = run,
};
