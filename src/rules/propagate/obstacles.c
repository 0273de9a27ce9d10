#include "rules/propagate/obstacles.h"

#include "ir/findings.h"
#include "ir/guards.h"

#include <string.h>

static bool is_inline_assembly(LLVMValueRef call) {
    return LLVMIsAInlineAsm(LLVMGetCalledValue(call));
}

static unsigned width_of(LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
}

// The width of the lane mask that an instruction makes or takes, or 0.
static unsigned lane_mask_width(LLVMValueRef instruction) {
    static const char *const makers[] = {"llvm.amdgcn.ballot", "llvm.amdgcn.icmp",
                                         "llvm.amdgcn.fcmp", "llvm.amdgcn.if.break", nullptr};
    static const char *const takers[] = {"llvm.amdgcn.inverse.ballot", "llvm.amdgcn.end.cf",
                                         "llvm.amdgcn.loop", "llvm.amdgcn.else", nullptr};
    const char *intrinsic = intrinsic_of(instruction);
    if (!*intrinsic)
        return 0;
    if (g_strv_contains(makers, intrinsic))
        return width_of(instruction);
    return g_strv_contains(takers, intrinsic) ? width_of(LLVMGetOperand(instruction, 0)) : 0;
}

// These name the lane mask's register, or spread a matrix over as many lanes as there are.
static bool may_assume_wave_size(LLVMValueRef call) {
    static const char *const prefixes[] = {"llvm.read_register", "llvm.write_register",
                                           "llvm.amdgcn.wmma", "llvm.amdgcn.swmmac",
                                           "llvm.amdgcn.global.load.tr"};
    const char *intrinsic = intrinsic_of(call);
    for (unsigned i = 0; *intrinsic && i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(intrinsic, prefixes[i]))
            return true;
    return is_inline_assembly(call);
}

// Whether a guard in the form of a select throws the value away on the target.
static bool is_discarded(LLVMValueRef value, struct target target) {
    LLVMUseRef use = LLVMGetFirstUse(value);
    if (use && !LLVMGetNextUse(use) && opcode_of(LLVMGetUser(use)) == LLVMZExt)
        use = LLVMGetFirstUse(LLVMGetUser(use));
    uint64_t condition;
    return use && !LLVMGetNextUse(use) && opcode_of(LLVMGetUser(use)) == LLVMSelect &&
           folds_on_target(LLVMGetOperand(LLVMGetUser(use), 0), target, &condition) &&
           operand_index(use) == (condition ? 2 : 1);
}

static bool is_written_for_wave_size(LLVMValueRef function, struct target own,
                                     struct target wanted) {
    g_autoptr(GHashTable) live = nullptr;
    EACH_INSTRUCTION (instruction, function) {
        if (!is_call(instruction))
            continue;
        unsigned width = lane_mask_width(instruction);
        bool too_narrow = width == 32 && wanted.wave_size == 64;
        bool deliberate = own.names_wave_size && ((width && width != wanted.wave_size) ||
                                                  may_assume_wave_size(instruction));
        if ((too_narrow || deliberate) && can_run(instruction, wanted, &live) &&
            !is_discarded(instruction, wanted))
            return true;
    }
    return false;
}

enum obstacle obstacle_to(struct unit *unit, const struct version *version,
                          const struct call *call) {
    LLVMValueRef function = version->body;
    if (is_ignored(unit, function))
        return OBSTACLE_IGNORED;
    if (version->pinned)
        return call->replaceable ? OBSTACLE_REPLACEABLE : OBSTACLE_CALLER_STAYS;
    struct target wanted = *version->configuration;
    struct target own = target_under(unit->settings, function, wanted.cpu);
    if (other_processor(own, wanted))
        return OBSTACLE_PROCESSOR;
    if (!wanted.wave_size || own.wave_size == wanted.wave_size)
        return OBSTACLE_NONE;
    if (version->guarded)
        return OBSTACLE_GUARDED;
    if (!supports_wave_size(own, wanted.wave_size))
        return OBSTACLE_UNSUPPORTED_WAVE_SIZE;
    return is_written_for_wave_size(function, own, wanted) ? OBSTACLE_WRITTEN_FOR_WAVE_SIZE
                                                           : OBSTACLE_NONE;
}

// A second copy of a label or a macro would not assemble.
static bool defines_label(LLVMValueRef assembly) {
    size_t length;
    const char *text = LLVMGetInlineAsmAsmString(assembly, &length);
    g_autofree char *copy = g_strndup(text, length);
    return copy && strpbrk(copy, ":.") &&
           g_regex_match_simple("^\\s*([A-Za-z_.][\\w.$]*[ \\t]*:|\\.macro\\b)", copy,
                                G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

bool can_clone(const struct node *node) {
    // The back end refuses these, and a clone would only be more for kernel-cc to mend.
    unsigned convention = LLVMGetFunctionCallConv(node->function);
    if (convention == LLVMSPIRFUNCCallConv || convention == LLVMPTXDeviceCallConv ||
        convention == LLVMPTXKernelCallConv)
        return false;
    EACH_CALL_FROM (call, node)
        if (is_inline_assembly(call->instruction) &&
            defines_label(LLVMGetCalledValue(call->instruction)))
            return false;
    // A table of block addresses would still point into the original.
    return !has_address_taken_block(node->function);
}
