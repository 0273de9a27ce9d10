#include "ir/call_graph.h"
#include "ir/edit.h"
#include "rules/rules.h"

static bool is_kernel_convention(unsigned convention) {
    return convention == LLVMAMDGPUKERNELCallConv || convention == LLVMSPIRKERNELCallConv;
}

static bool is_foreign_function_convention(unsigned convention) {
    return convention == LLVMSPIRFUNCCallConv || convention == LLVMPTXDeviceCallConv;
}

static const char *foreign_name(unsigned convention) {
    return convention == LLVMSPIRFUNCCallConv ? "spir_func" : "ptx_device";
}

struct annotation {
    LLVMValueRef function, node;
    unsigned index;
};

// The entries of !nvvm.annotations that ask for a kernel. LLVM 22 has turned these into ptx_kernel
// by the time it has read the module.
static GArray *kernel_annotations(LLVMModuleRef module) {
    GArray *annotations = g_array_new(false, false, sizeof(struct annotation));
    g_autoptr(GPtrArray) nodes = named_metadata(module, "nvvm.annotations");
    EACH_ITEM (LLVMValueRef, node, nodes) {
        g_autoptr(GPtrArray) parts = metadata_operands(node);
        LLVMValueRef function = LLVMIsAFunction(item_at(parts, 0));
        uint64_t on;
        for (unsigned i = 2; function && !is_entry_point(function) && i < parts->len; i += 2)
            if (metadata_string_is(parts->pdata[i - 1], "kernel") &&
                integer_constant(parts->pdata[i], &on) && on)
                g_array_append_vals(annotations, &(struct annotation){function, node, i}, 1);
    }
    return annotations;
}

static bool makes_must_tail_call(const struct node *node) {
    EACH_CALL_FROM (call, node)
        if (is_must_tail(call->instruction))
            return true;
    return false;
}

static const char *why_no_kernel(const struct node *node) {
    LLVMTypeRef type = LLVMGlobalGetValueType(node->function);
    if (node->first_to)
        return "is also called; move its body to a function that both can call";
    if (LLVMGetTypeKind(LLVMGetReturnType(type)) != LLVMVoidTypeKind)
        return "returns a value; store it through a pointer";
    if (LLVMIsFunctionVarArg(type))
        return "is variadic; give it fixed arguments";
    if (makes_must_tail_call(node))
        return "makes a musttail call; make it a plain call";
    static const char *const in_memory[] = {"byval", "sret", "inalloca", "preallocated"};
    for (unsigned i = 0; i < LLVMCountParams(node->function); i++) {
        for (unsigned j = 0; j < G_N_ELEMENTS(in_memory); j++)
            if (enum_attribute(node->function, i + 1, in_memory[j]))
                return "takes an argument on the stack, as with byval; take it byref in "
                       "address space 4";
        if (enum_attribute(node->function, i + 1, "byref") &&
            address_space_of(LLVMGetParam(node->function, i)) == SPACE_PRIVATE)
            return "takes an argument byref on the stack; take it in address space 4";
    }
    return nullptr;
}

static void make_kernel(struct unit *unit, const struct node *node) {
    const char *obstacle = why_no_kernel(node);
    if (obstacle)
        report(unit, node->function, SEVERITY_ERROR,
               "'%s' is marked as an NVIDIA kernel and cannot be launched, nor become an "
               "amdgpu_kernel, because it %s",
               label_of(node->function), obstacle);
    else if (report_fix(unit, node->function, SEVERITY_ERROR,
                        "'%s' is marked as an NVIDIA kernel, so it does not compile or gets no "
                        "descriptor to launch it by; use amdgpu_kernel",
                        label_of(node->function)))
        edit_set_convention(unit, node->function, LLVMAMDGPUKERNELCallConv);
}

// A call with another convention than its callee's is undefined behaviour. So the two change
// together, and where pointers or musttail tie many together, all change or none.
static bool can_change_all(struct unit *unit, const struct call_graph *graph) {
    if (!unit->settings->linked)
        return false;
    EACH_NODE (node, graph) {
        if (!is_ignored(unit, node->function))
            continue;
        if (is_foreign_function_convention(LLVMGetFunctionCallConv(node->function)))
            return false;
        EACH_CALL_FROM (call, node)
            if (is_foreign_function_convention(LLVMGetInstructionCallConv(call->instruction)))
                return false;
    }
    return true;
}

static bool can_change_alone(struct unit *unit, const struct node *node) {
    if ((!is_local(node->function) && !unit->settings->linked) || node->address_taken)
        return false;
    EACH_CALL_TO (call, node)
        if (is_ignored(unit, call->instruction) || is_must_tail(call->instruction))
            return false;
    return !makes_must_tail_call(node);
}

static void make_plain(struct unit *unit, const struct node *node, bool all) {
    LLVMValueRef function = node->function;
    unsigned convention = LLVMGetFunctionCallConv(function);
    if (LLVMIsDeclaration(function) && !LLVMGetFirstUse(function))
        return;
    if (!all && !can_change_alone(unit, node)) {
        report(unit, function, SEVERITY_ERROR,
               "the back end refuses the %s convention of '%s'; use the C convention here and on "
               "every call%s",
               foreign_name(convention), label_of(function),
               unit->settings->linked ? "" : ", or pass --linked if this module holds them all");
        return;
    }
    if (!report_fix(unit, function, SEVERITY_ERROR,
                    "the back end refuses the %s convention of '%s'; use the C convention",
                    foreign_name(convention), label_of(function)))
        return;
    edit_set_convention(unit, function, LLVMCCallConv);
    EACH_CALL_TO (call, node)
        if (LLVMGetInstructionCallConv(call->instruction) == convention)
            edit_set_convention(unit, call->instruction, LLVMCCallConv);
}

static const char *callee_label(const struct call *call) {
    return call->callee ? label_of(call->callee->function) : "<indirect>";
}

// Whether a call's foreign convention is no part of a fault that is found at its callee, or by
// call-cc-mismatch.
static bool is_foreign_by_itself(const struct call *call, bool all) {
    if (!is_foreign_function_convention(LLVMGetInstructionCallConv(call->instruction)) ||
        LLVMIsAInlineAsm(LLVMGetCalledValue(call->instruction)))
        return false;
    if (!call->callee || (all && is_must_tail(call->instruction)))
        return true;
    return !calls_known_body(call) &&
           !is_foreign_function_convention(LLVMGetFunctionCallConv(call->callee->function));
}

static void check_call(struct unit *unit, const struct call *call, bool all) {
    unsigned convention = LLVMGetInstructionCallConv(call->instruction);
    if (call->callee ? is_kernel(call->callee->function) : is_kernel_convention(convention)) {
        report(unit, call->instruction, SEVERITY_ERROR,
               "calls kernel '%s', which only the host can launch, so the call does not compile or "
               "passes garbage; move the kernel's body to a function that both call",
               callee_label(call));
    } else if (is_foreign_by_itself(call, all)) {
        if (!all)
            report(unit, call->instruction, SEVERITY_ERROR,
                   "the back end refuses the %s convention of this call to '%s'; use the C "
                   "convention here and on all that it may call",
                   foreign_name(convention), callee_label(call));
        else if (report_fix(unit, call->instruction, SEVERITY_ERROR,
                            "the back end refuses the %s convention of this call to '%s'; use the "
                            "C convention",
                            foreign_name(convention), callee_label(call)))
            edit_set_convention(unit, call->instruction, LLVMCCallConv);
    }
}

static void run(struct unit *unit) {
    const struct call_graph *graph = call_graph(unit);
    g_autoptr(GHashTable) annotated = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GArray) annotations = kernel_annotations(unit->module);
    for (unsigned i = 0; i < annotations->len; i++)
        g_hash_table_add(annotated, g_array_index(annotations, struct annotation, i).function);

    bool all = can_change_all(unit, graph);
    EACH_NODE (node, graph) {
        unsigned convention = LLVMGetFunctionCallConv(node->function);
        if (convention == LLVMPTXKernelCallConv || g_hash_table_contains(annotated, node->function))
            make_kernel(unit, node);
        else if (is_foreign_function_convention(convention))
            make_plain(unit, node, all);
    }
    // Left in place, an annotation would make a newer LLVM turn the kernel into ptx_kernel.
    for (unsigned i = 0; i < annotations->len; i++) {
        struct annotation annotation = g_array_index(annotations, struct annotation, i);
        if (is_kernel(annotation.function))
            edit_clear_annotation(unit, annotation.node, annotation.index);
    }
    EACH_NODE (node, graph)
        EACH_CALL_FROM (call, node)
            check_call(unit, call, all);
}

const struct rule kernel_cc_rule = {
    .name = "kernel-cc",
    .summary = "replace other GPUs' calling conventions; report calls to kernels",
    .explanation =
        "The back end stops at ptx_kernel, ptx_device and spir_func without naming the function, "
        "and a kernel marked only in !nvvm.annotations gets no descriptor. Such a kernel becomes "
        "amdgpu_kernel, and such a function and its calls get the C convention.\n\n"
        "These are only reported: a call to a kernel; a would-be kernel that has callers, a result "
        "or a byval argument; and, without --linked, a function that other modules may call.",
    .before = "define ptx_kernel void @fill(ptr addrspace(1) %out)",
    .after = "define amdgpu_kernel void @fill(ptr addrspace(1) %out)",
    .repairs = true,
    .run = run,
};
