#include "rules/propagate/obstacles.h"

#include "ir/findings.h"
#include "ir/guards.h"

#include <string.h>

static bool is_inline_assembly(LLVMValueRef instruction) {
    return is_call(instruction) && LLVMIsAInlineAsm(LLVMGetCalledValue(instruction));
}

static unsigned width_of(LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
}

// The width of the lane mask that an instruction makes or takes, or 0.
static unsigned lane_mask_width(LLVMValueRef instruction) {
    static const char *const makers[] = {"llvm.amdgcn.ballot", "llvm.amdgcn.icmp",
                                         "llvm.amdgcn.fcmp", "llvm.amdgcn.if.break", NULL};
    static const char *const takers[] = {"llvm.amdgcn.inverse.ballot", "llvm.amdgcn.end.cf",
                                         "llvm.amdgcn.loop", "llvm.amdgcn.else", NULL};
    const char *intrinsic = intrinsic_of(instruction);
    if (!*intrinsic)
        return 0;
    if (g_strv_contains(makers, intrinsic))
        return width_of(instruction);
    return g_strv_contains(takers, intrinsic) ? width_of(LLVMGetOperand(instruction, 0)) : 0;
}

static bool reads_register(LLVMValueRef instruction) {
    return strcmp(intrinsic_of(instruction), "llvm.read_register") == 0;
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
    g_autoptr(GHashTable) live = live_blocks(function, wanted);
    EACH_INSTRUCTION (instruction, function) {
        if (!is_call(instruction) || !is_live(live, instruction))
            continue;
        unsigned width = lane_mask_width(instruction);
        bool too_narrow = width == 32 && wanted.wave_size == 64;
        bool deliberate =
            own.names_wave_size && ((width && width != wanted.wave_size) ||
                                    is_inline_assembly(instruction) || reads_register(instruction));
        if ((too_narrow || deliberate) && !is_discarded(instruction, wanted))
            return true;
    }
    return false;
}

enum obstacle obstacle_to(struct unit *unit, const struct node *node, struct target configuration) {
    LLVMValueRef function = node->function;
    if (is_ignored(unit, function))
        return OBSTACLE_IGNORED;
    struct target own = target_under(unit->settings, function, configuration.cpu);
    if (configuration.cpu && strcmp(own.cpu, configuration.cpu) != 0)
        return OBSTACLE_PROCESSOR;
    if (!configuration.wave_size || own.wave_size == configuration.wave_size)
        return OBSTACLE_NONE;
    if (!supports_wave_size(own, configuration.wave_size))
        return OBSTACLE_UNSUPPORTED_WAVE_SIZE;
    return is_written_for_wave_size(function, own, configuration) ? OBSTACLE_WRITTEN_FOR_WAVE_SIZE
                                                                  : OBSTACLE_NONE;
}

// A second copy of a label would not assemble.
static bool defines_label(LLVMValueRef assembly) {
    size_t length;
    const char *text = LLVMGetInlineAsmAsmString(assembly, &length);
    g_autofree char *copy = g_strndup(text, length);
    return copy && g_regex_match_simple("^\\s*[A-Za-z_.][\\w.$]*:", copy,
                                        G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

bool can_clone(const struct node *node) {
    EACH_CALL_FROM (call, node)
        if (is_inline_assembly(call->instruction) &&
            defines_label(LLVMGetCalledValue(call->instruction)))
            return false;
    // A table of block addresses would still point into the original.
    return !has_address_taken_block(node->function);
}
