#include "ir/call_graph.h"
#include "ir/edit.h"
#include "ir/inputs.h"
#include "rules/rules.h"

// `holder` is a function or a call.
static void withdraw_promises(struct unit *unit, LLVMValueRef holder, uint32_t used) {
    for (enum implicit_input input = 0; used >> input; input++) {
        const char *promise = input_promise(input);
        if (used & 1U << input && string_attribute(holder, promise) &&
            report_fix(unit, holder, SEVERITY_ERROR,
                       "\"%s\" is false, as the %s or a callee uses that input, which is then not "
                       "passed and reads as garbage; remove the attribute",
                       promise, is_call(holder) ? "called function" : "function"))
            edit_set_attribute(unit, holder, promise, nullptr);
    }
}

static void run(struct unit *unit) {
    const uint32_t always_given_to_kernels =
        1U << INPUT_WORKITEM_X | 1U << INPUT_WORKGROUP_X | 1U << INPUT_CLUSTER_X;
    const struct call_graph *graph = call_graph(unit);
    g_autofree uint32_t *used = inputs_used(unit);
    EACH_NODE (node, graph) {
        uint32_t bits = used[node->index];
        if (!bits)
            continue;
        withdraw_promises(unit, node->function,
                          is_kernel(node->function) ? bits & ~always_given_to_kernels : bits);
        EACH_CALL_TO (call, node)
            if (calls_known_body(call))
                withdraw_promises(unit, call->instruction, bits);
    }
}

const struct rule stale_no_attribute_rule = {
    .name = "stale-no-attribute",
    .summary = "remove \"amdgpu-no-*\" attributes that the code contradicts",
    .explanation =
        "\"amdgpu-no-X\" promises that a function and its callees never use the implicit input X, "
        "so the back end does not pass it. Code that is linked in later can make the promise "
        "false. The input then reads as garbage, and LLVM never takes the attribute back.\n\n"
        "It is removed from the function, its callers and their calls. An attribute is never "
        "added, and stays where the use is not certain.",
    .before = "define amdgpu_kernel void @k() \"amdgpu-no-workitem-id-y\" {\n"
              "  %y = call i32 @llvm.amdgcn.workitem.id.y()",
    .after = "define amdgpu_kernel void @k() {\n"
             "  %y = call i32 @llvm.amdgcn.workitem.id.y()",
    .repairs = true,
    .run = run,
};
