#include "ir/inputs.h"

#include "ir/call_graph.h"
#include "ir/census.h"
#include "ir/target.h"

#include <llvm-c/Target.h>
#include <string.h>

static constexpr int ABSENT = -1;
static constexpr int FIELD_SIZE = 8;
static constexpr int HIDDEN_ARGUMENTS_SIZE = 256;
static constexpr int MOST_INDEX_CHOICES = 16;

// Offsets are into the hidden kernel arguments (AMDGPUUsage, "Code Object V5 Metadata").
static const struct {
    const char *promise, *intrinsic;
    int offset_in_v4, offset_from_v5;
} inputs[INPUT_COUNT] = {
    {"amdgpu-no-workitem-id-x", "llvm.amdgcn.workitem.id.x", ABSENT, ABSENT},
    {"amdgpu-no-workitem-id-y", "llvm.amdgcn.workitem.id.y", ABSENT, ABSENT},
    {"amdgpu-no-workitem-id-z", "llvm.amdgcn.workitem.id.z", ABSENT, ABSENT},
    {"amdgpu-no-workgroup-id-x", "llvm.amdgcn.workgroup.id.x", ABSENT, ABSENT},
    {"amdgpu-no-workgroup-id-y", "llvm.amdgcn.workgroup.id.y", ABSENT, ABSENT},
    {"amdgpu-no-workgroup-id-z", "llvm.amdgcn.workgroup.id.z", ABSENT, ABSENT},
    {"amdgpu-no-dispatch-ptr", "llvm.amdgcn.dispatch.ptr", ABSENT, ABSENT},
    {"amdgpu-no-dispatch-id", "llvm.amdgcn.dispatch.id", ABSENT, ABSENT},
    {"amdgpu-no-lds-kernel-id", "llvm.amdgcn.lds.kernel.id", ABSENT, ABSENT},
    {"amdgpu-no-implicitarg-ptr", "llvm.amdgcn.implicitarg.ptr", ABSENT, ABSENT},
    {"amdgpu-no-queue-ptr", "llvm.amdgcn.queue.ptr", ABSENT, 200},
    {"amdgpu-no-hostcall-ptr", nullptr, 24, 80},
    {"amdgpu-no-default-queue", nullptr, 32, 104},
    {"amdgpu-no-completion-action", nullptr, 40, 112},
    {"amdgpu-no-multigrid-sync-arg", nullptr, 48, 88},
    {"amdgpu-no-heap-ptr", nullptr, ABSENT, 96},
    {"amdgpu-no-cluster-id-x", "llvm.amdgcn.cluster.id.x", ABSENT, ABSENT},
    {"amdgpu-no-cluster-id-y", "llvm.amdgcn.cluster.id.y", ABSENT, ABSENT},
    {"amdgpu-no-cluster-id-z", "llvm.amdgcn.cluster.id.z", ABSENT, ABSENT},
    {"amdgpu-no-flat-scratch-init", nullptr, ABSENT, ABSENT},
};

const char *input_promise(enum implicit_input input) { return inputs[input].promise; }

struct survey {
    struct unit *unit;
    uint32_t *used;
    bool from_v5;
    bool has_old_kernel; // one for a processor without aperture registers
};

static void note_use(struct survey *survey, LLVMValueRef instruction, uint32_t bits) {
    const struct node *node = node_of(call_graph(survey->unit), function_of(instruction));
    if (node)
        survey->used[node->index] |= bits;
}

// The constants that an index may be, through select and phi. Other choices are left out.
static GArray *index_choices(LLVMValueRef index) {
    GArray *choices = g_array_new(false, false, sizeof(int64_t));
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    g_ptr_array_add(work, index);
    EACH_ITEM (LLVMValueRef, value, work) {
        uint64_t ignored;
        if (integer_constant(value, &ignored))
            g_array_append_vals(choices, &(int64_t){LLVMConstIntGetSExtValue(value)}, 1);
        if (opcode_of(value) != LLVMSelect && opcode_of(value) != LLVMPHI)
            continue;
        for (int i = opcode_of(value) == LLVMSelect;
             i < LLVMGetNumOperands(value) && work->len < MOST_INDEX_CHOICES; i++)
            g_ptr_array_add(work, LLVMGetOperand(value, i));
    }
    return choices;
}

// A set of offsets into the hidden arguments.
struct offsets {
    bool has[HIDDEN_ARGUMENTS_SIZE];
};

static struct offsets shifted(const struct offsets *from, const GArray *choices, uint64_t stride) {
    struct offsets to = {};
    for (unsigned i = 0; i < choices->len; i++) {
        uint64_t step = (uint64_t)g_array_index(choices, int64_t, i) * stride;
        for (uint64_t offset = 0; offset < HIDDEN_ARGUMENTS_SIZE; offset++)
            if (from->has[offset] && offset + step < HIDDEN_ARGUMENTS_SIZE)
                to.has[offset + step] = true;
    }
    return to;
}

static bool has_fixed_size(LLVMTypeRef type) {
    return LLVMTypeIsSized(type) && LLVMGetTypeKind(type) != LLVMScalableVectorTypeKind;
}

static struct offsets after_gep(LLVMTargetDataRef layout, LLVMValueRef gep,
                                struct offsets offsets) {
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    for (int i = 1; i < LLVMGetNumOperands(gep); i++) {
        g_autoptr(GArray) choices = index_choices(LLVMGetOperand(gep, i));
        if (!choices->len)
            return (struct offsets){};
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            unsigned field = g_array_index(choices, int64_t, 0);
            g_array_index(choices, int64_t, 0) = (int64_t)LLVMOffsetOfElement(layout, type, field);
            offsets = shifted(&offsets, choices, 1);
            type = LLVMStructGetTypeAtIndex(type, field);
            continue;
        }
        type = i > 1 ? LLVMGetElementType(type) : type;
        if (!has_fixed_size(type))
            return (struct offsets){};
        offsets = shifted(&offsets, choices, LLVMABISizeOfType(layout, type));
    }
    return offsets;
}

static uint32_t fields_loaded(const struct survey *survey, const struct offsets *offsets,
                              uint64_t size) {
    uint32_t bits = 0;
    for (unsigned i = 0; i < INPUT_COUNT; i++) {
        int field = survey->from_v5 ? inputs[i].offset_from_v5 : inputs[i].offset_in_v4;
        for (int offset = 0; field != ABSENT && offset < field + FIELD_SIZE; offset++)
            if (offsets->has[offset] && offset + size > (uint64_t)field)
                bits |= 1U << i;
    }
    return bits;
}

static bool add_offsets(GHashTable *known, LLVMValueRef pointer, const struct offsets *more) {
    struct offsets *offsets = g_hash_table_lookup(known, pointer);
    if (!offsets) {
        offsets = g_new0(struct offsets, 1);
        g_hash_table_insert(known, pointer, offsets);
    }
    bool grew = false;
    for (unsigned i = 0; i < HIDDEN_ARGUMENTS_SIZE; i++) {
        grew |= more->has[i] && !offsets->has[i];
        offsets->has[i] |= more->has[i];
    }
    return grew;
}

static bool is_implicitarg_ptr(const char *intrinsic) {
    return strcmp(intrinsic, inputs[INPUT_IMPLICITARG_PTR].intrinsic) == 0;
}

static void survey_hidden_arguments(struct survey *survey) {
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(survey->unit->module);
    g_autoptr(GHashTable) known = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    g_autoptr(GPtrArray) work = intrinsic_calls(survey->unit, is_implicitarg_ptr);
    EACH_ITEM (LLVMValueRef, call, work)
        add_offsets(known, call, &(struct offsets){{true}});
    EACH_ITEM (LLVMValueRef, pointer, work) {
        EACH_USE (use, pointer) {
            LLVMValueRef user = LLVMGetUser(use);
            LLVMOpcode opcode = opcode_of(user);
            struct offsets offsets = *(struct offsets *)g_hash_table_lookup(known, pointer);
            if (opcode == LLVMLoad && has_fixed_size(LLVMTypeOf(user)))
                note_use(
                    survey, user,
                    fields_loaded(survey, &offsets, LLVMStoreSizeOfType(layout, LLVMTypeOf(user))));
            if (opcode == LLVMGetElementPtr)
                offsets = after_gep(layout, user, offsets);
            else if (opcode != LLVMSelect && opcode != LLVMPHI && opcode != LLVMAddrSpaceCast &&
                     opcode != LLVMBitCast)
                continue;
            if (add_offsets(known, user, &offsets))
                g_ptr_array_add(work, user);
        }
    }
}

static bool is_before_gfx9(struct target target) {
    return target.generation && target.generation < 9;
}

// Before gfx9 the bases of LDS and the stack, and the trap handler's queue, are read from memory.
static void note_aperture_use(struct survey *survey, LLVMValueRef instruction, bool traps) {
    // A function that names no processor will get its kernel's.
    LLVMValueRef function = function_of(instruction);
    bool inherits = !is_entry_point(function) && !string_attribute(function, CPU_KEY);
    if (!is_before_gfx9(target_of(survey->unit->settings, function)) &&
        !(inherits && survey->has_old_kernel))
        return;
    note_use(survey, instruction,
             (survey->from_v5 ? 1U << INPUT_IMPLICITARG_PTR : 0) |
                 (!survey->from_v5 || traps ? 1U << INPUT_QUEUE_PTR : 0));
}

static bool casts_to_flat(int from, int to) {
    return to == SPACE_FLAT && (from == SPACE_LDS || from == SPACE_PRIVATE);
}

static void note_cast([[maybe_unused]] struct unit *unit, LLVMValueRef cast, LLVMValueRef place,
                      void *survey) {
    note_aperture_use(survey, place, false);
    if (address_space_of(LLVMGetOperand(cast, 0)) == SPACE_PRIVATE)
        note_use(survey, place, 1U << INPUT_FLAT_SCRATCH);
}

static bool needs_aperture(const char *intrinsic) {
    static const char *const names[] = {"llvm.amdgcn.is.shared", "llvm.amdgcn.is.private",
                                        "llvm.trap", nullptr};
    return g_strv_contains(names, intrinsic);
}

static void survey_apertures(struct survey *survey) {
    struct unit *unit = survey->unit;
    EACH_FUNCTION (function, unit->module)
        if (is_kernel(function))
            survey->has_old_kernel |= is_before_gfx9(target_of(unit->settings, function));
    g_autoptr(GPtrArray) calls = intrinsic_calls(unit, needs_aperture);
    EACH_ITEM (LLVMValueRef, call, calls)
        note_aperture_use(survey, call, strcmp(intrinsic_of(call), "llvm.trap") == 0);
    const GPtrArray *casts = census(unit, CENSUS_SPACE_CASTS);
    EACH_ITEM (LLVMValueRef, cast, casts)
        if (casts_to_flat(address_space_of(LLVMGetOperand(cast, 0)), address_space_of(cast)))
            note_cast(unit, cast, cast, survey);
    visit_constant_casts(unit, casts_to_flat, note_cast, survey);
}

static uint32_t inputs_read_by(const struct survey *survey, const char *intrinsic) {
    for (unsigned i = 0; i < INPUT_COUNT; i++)
        if (g_strcmp0(intrinsic, inputs[i].intrinsic) == 0)
            return 1U << i | (i == INPUT_QUEUE_PTR && survey->from_v5) << INPUT_IMPLICITARG_PTR;
    return 0;
}

uint32_t *inputs_used(struct unit *unit) {
    const struct call_graph *graph = call_graph(unit);
    uint64_t version = 500;
    module_flag(unit->module, "amdhsa_code_object_version", &version);
    struct survey survey = {unit, g_new0(uint32_t, graph->node_count), .from_v5 = version >= 500};
    EACH_ITEM (LLVMValueRef, function, declarations(unit)) {
        uint32_t bits =
            LLVMGetIntrinsicID(function) ? inputs_read_by(&survey, intrinsic_of(function)) : 0;
        for (LLVMUseRef use = bits ? LLVMGetFirstUse(function) : nullptr; use;
             use = LLVMGetNextUse(use))
            if (is_callee_use(use))
                note_use(&survey, LLVMGetUser(use), bits);
    }
    survey_hidden_arguments(&survey);
    survey_apertures(&survey);
    spread_to_callers(graph, survey.used);
    return survey.used;
}
