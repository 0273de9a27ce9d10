#include "ir/call_graph.h"
#include "ir/edit.h"
#include "ir/versions.h"
#include "rules/rules.h"

static void check_call(struct unit *unit, const struct call *call) {
    if (!calls_known_body(call))
        return;
    LLVMValueRef callee = call->callee->function;
    unsigned convention = LLVMGetFunctionCallConv(callee);
    // A call to a kernel is wrong with any convention, which is for kernel-cc to say.
    if (convention == LLVMGetInstructionCallConv(call->instruction) || is_kernel(callee) ||
        convention == LLVMPTXKernelCallConv)
        return;
    if (is_shader(callee) || convention == WHOLE_WAVE_CONVENTION || is_must_tail(call->instruction))
        report(unit, call->instruction, SEVERITY_ERROR,
               "the call cannot take the convention of '%s', and the optimizer deletes code that "
               "calls with another; give the callee the convention of the call",
               label_of(callee));
    else if (report_fix(unit, call->instruction, SEVERITY_ERROR,
                        "the call has another convention than '%s', so the optimizer deletes the "
                        "code around it; give the call its callee's convention",
                        label_of(callee)))
        edit_set_convention(unit, call->instruction, convention);
}

static void run(struct unit *unit) {
    const struct call_graph *graph = call_graph(unit);
    EACH_NODE (node, graph)
        EACH_CALL_FROM (call, node)
            check_call(unit, call);
}

const struct rule call_cc_mismatch_rule = {
    .name = "call-cc-mismatch",
    .summary = "give each direct call its callee's calling convention",
    .explanation =
        "A call with another convention than its callee's is undefined behaviour. The verifier "
        "accepts it, and opt -O2 then leaves a kernel with no instructions.\n\n"
        "Calls to declarations, to functions that the linker may replace, and through pointers "
        "are left alone.",
    .before = "define internal fastcc void @helper()\n"
              "call void @helper()",
    .after = "define internal fastcc void @helper()\n"
             "call fastcc void @helper()",
    .repairs = true,
    .run = run,
};
