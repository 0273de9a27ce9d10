#include "ir/target.h"

#include "ir/shim.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// LLVM searches its whole table, and most functions name the processor of the one before.
static const char *known_processor(const char *cpu) {
    static const char *last;
    if (!last || strcmp(last, cpu) != 0)
        last = shim_processor_name(cpu);
    return *last ? last : nullptr;
}

// Reads gfx90a, gfx1030 or gfx10-3-generic.
static void set_processor(struct target *target, const char *cpu) {
    const char *known = known_processor(cpu);
    target->cpu = known ? known : cpu;
    if (!known)
        return;
    const char *digits = known + strlen("gfx");
    if (strchr(digits, '-')) {
        target->generation = strtoul(digits, nullptr, 10);
        return;
    }
    const char *minor = digits + strlen(digits) - 2;
    for (const char *digit = digits; digit < minor; digit++)
        target->generation = target->generation * 10 + g_ascii_digit_value(*digit);
    target->isa_version = target->generation * 1000 + g_ascii_xdigit_value(minor[0]) * 100 +
                          g_ascii_xdigit_value(minor[1]);
}

enum mention { UNMENTIONED, TURNED_OFF, TURNED_ON };

// The last mention of a feature decides. llc reads its -mattr in any case and with an implied plus;
// in an attribute, a feature without a sign is turned off.
static void read_feature(const char *list, bool is_option, const char *feature,
                         enum mention *mention) {
    size_t length = strlen(feature);
    for (const char *item = list; item; item = strchr(item, ',')) {
        item += *item == ',';
        const char *name = item + (*item == '+' || *item == '-');
        if ((is_option ? g_ascii_strncasecmp : strncmp)(name, feature, length) == 0 &&
            (name[length] == ',' || !name[length]))
            *mention = *item == '+' || (is_option && name == item) ? TURNED_ON : TURNED_OFF;
    }
}

static enum mention mention_of(const char *feature, const char *own, const char *command_line) {
    enum mention mention = UNMENTIONED;
    read_feature(own, false, feature, &mention);
    read_feature(command_line, true, feature, &mention);
    return mention;
}

static struct target make_target(const char *cpu, const char *own, const char *command_line) {
    struct target target = {};
    if (cpu && *cpu)
        set_processor(&target, cpu);
    bool wave32 = mention_of("wavefrontsize32", own, command_line) == TURNED_ON;
    enum mention mention64 = mention_of("wavefrontsize64", own, command_line);
    bool wave64 = mention64 == TURNED_ON;
    target.names_wave_size = wave32 || wave64;
    // Without its only size, an older processor falls back on wave32, which it cannot run.
    if (wave32 != wave64)
        target.wave_size = wave32 ? 32 : 64;
    else if (!wave32 && target.generation)
        target.wave_size = target.generation >= 10 || mention64 == TURNED_OFF ? 32 : 64;
    return target;
}

struct target target_under(const struct settings *settings, LLVMValueRef function,
                           const char *cpu) {
    const char *own = string_attribute(function, CPU_KEY);
    return make_target(own && *own ? own : cpu, string_attribute(function, FEATURES_KEY),
                       settings->features);
}

struct target target_of(const struct settings *settings, LLVMValueRef function) {
    // Even an empty attribute outranks -mcpu.
    const char *own = string_attribute(function, CPU_KEY);
    return make_target(own ? own : settings->cpu, string_attribute(function, FEATURES_KEY),
                       settings->features);
}

struct target target_as_callee(const struct settings *settings, LLVMValueRef function,
                               struct target entry) {
    bool given = settings->cpu && *settings->cpu;
    return target_under(settings, function, given ? settings->cpu : entry.cpu);
}

struct target default_target(const struct settings *settings) {
    return make_target(settings->cpu, nullptr, settings->features);
}

bool other_processor(struct target a, struct target b) {
    return a.cpu && b.cpu && strcmp(a.cpu, b.cpu) != 0;
}

bool other_wave_size(struct target a, struct target b) {
    return a.wave_size && b.wave_size && a.wave_size != b.wave_size;
}

bool supports_wave_size(struct target target, unsigned wave_size) {
    if (wave_size == 32)
        return !target.generation || target.generation >= 10;
    return target.isa_version / 100 != 125; // gfx125x has wave32 alone
}

bool has_valid_wave_size(struct target target) {
    return target.wave_size ? supports_wave_size(target, target.wave_size)
                            : !target.names_wave_size;
}

char *features_with_wave_size(LLVMValueRef function, unsigned wave_size) {
    const char *old = string_attribute(function, FEATURES_KEY);
    const char *wanted = wave_size == 64 ? "+wavefrontsize64" : "+wavefrontsize32";
    if (!old)
        return g_strdup(wanted);
    g_auto(GStrv) features = g_strsplit(old, ",", -1);
    GString *list = g_string_new(nullptr);
    for (char **feature = features; *feature; feature++)
        if (**feature && !strstr(*feature, "wavefrontsize"))
            g_string_append_c(g_string_append(list, *feature), ',');
    return g_string_free(g_string_append(list, wanted), false);
}

// As LLVM reads it: spaces around it, and a base prefix, are allowed.
static bool parse_number(const char **text, unsigned *number) {
    *text += strspn(*text, " \t");
    if (!g_ascii_isdigit(**text))
        return false;
    char *end;
    guint64 value = g_ascii_strtoull(*text, &end, 0);
    *number = value;
    *text = end + strspn(end, " \t");
    return value < UINT_MAX;
}

bool parse_range(const char *text, bool most_is_optional, struct range *range) {
    if (!text || !parse_number(&text, &range->least))
        return false;
    range->most = UINT_MAX;
    if (!*text)
        return most_is_optional;
    const char *rest = text + 1;
    return *text == ',' && parse_number(&rest, &range->most) && !*rest;
}

struct range work_group_range(LLVMValueRef function) {
    struct range range;
    if (parse_range(string_attribute(function, GROUP_SIZE_KEY), false, &range) &&
        range.least >= 1 && range.least <= range.most && range.most <= LARGEST_WORK_GROUP)
        return range;
    return (struct range){1, LARGEST_WORK_GROUP};
}

uint64_t required_work_group_size(LLVMValueRef kernel) {
    LLVMValueRef node = attached_metadata(kernel, "reqd_work_group_size");
    if (!node || LLVMGetMDNodeNumOperands(node) != 3)
        return 0;
    g_autoptr(GPtrArray) extents = metadata_operands(node);
    uint64_t size = 1;
    for (unsigned i = 0; i < extents->len; i++) {
        uint64_t extent;
        if (!integer_constant(extents->pdata[i], &extent) || extent > G_MAXUINT16)
            return 0;
        size *= extent;
    }
    return size;
}

static const char *const denormal_names[] = {"ieee", "preserve-sign", "positive-zero", "dynamic"};

static enum denormal_kind denormal_kind(const char *text) {
    size_t length = strcspn(text, ",");
    for (unsigned i = 0; i < G_N_ELEMENTS(denormal_names); i++)
        if (!length ||
            (strlen(denormal_names[i]) == length && !memcmp(text, denormal_names[i], length)))
            return i;
    return DENORMAL_DYNAMIC;
}

static struct denormal_mode denormal_mode(const char *own, const char *command_line,
                                          struct denormal_mode otherwise) {
    const char *text = own ? own : command_line;
    if (!text || !*text)
        return otherwise;
    const char *comma = strchr(text, ',');
    return (struct denormal_mode){denormal_kind(text),
                                  denormal_kind(comma && comma[1] ? comma + 1 : text), true};
}

struct float_modes float_modes_of(const struct settings *settings, LLVMValueRef function) {
    struct float_modes modes;
    modes.other = denormal_mode(string_attribute(function, "denormal-fp-math"), settings->denormal,
                                (struct denormal_mode){.named = settings->linked});
    modes.single = denormal_mode(string_attribute(function, "denormal-fp-math-f32"),
                                 settings->denormal_f32, modes.other);
    const char *ieee = string_attribute(function, "amdgpu-ieee");
    modes.ieee = ieee && *ieee ? strcmp(ieee, "true") == 0 : !is_shader(function);
    return modes;
}

bool same_denormal_mode(struct denormal_mode a, struct denormal_mode b) {
    return a.output == b.output && a.input == b.input;
}

bool is_amdgpu_triple(const char *triple) {
    return strcmp(triple, "amdgcn") == 0 || g_str_has_prefix(triple, "amdgcn-");
}

bool is_amdgpu_module(LLVMModuleRef module, const struct settings *settings, bool layout_assumed) {
    if (*LLVMGetTarget(module))
        return is_amdgpu_triple(LLVMGetTarget(module));
    if (settings->cpu || (!layout_assumed && strstr(LLVMGetDataLayoutStr(module), "A5")))
        return true;
    EACH_FUNCTION (function, module) {
        unsigned convention = LLVMGetFunctionCallConv(function);
        const char *cpu = string_attribute(function, CPU_KEY);
        if (convention == LLVMAMDGPUKERNELCallConv || convention == GFX_CONVENTION ||
            is_shader(function) || g_str_has_prefix(name_of(function), "llvm.amdgcn.") ||
            (cpu && (g_str_has_prefix(cpu, "gfx") || known_processor(cpu))))
            return true;
    }
    return false;
}

bool has_kernel(LLVMModuleRef module) {
    EACH_FUNCTION (function, module)
        if (is_kernel(function) && !LLVMIsDeclaration(function))
            return true;
    return false;
}
