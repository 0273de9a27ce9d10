// What llc will make of a function: its attributes, with the command line standing in as llc's
// does.
#pragma once

#include "ir/unit.h"

#define CPU_KEY "target-cpu"
#define FEATURES_KEY "target-features"
#define GROUP_SIZE_KEY "amdgpu-flat-work-group-size"
#define OCCUPANCY_KEY "amdgpu-waves-per-eu"

static constexpr int LARGEST_WORK_GROUP = 1024;

struct target {
    const char *cpu;      // null if nothing names one
    unsigned generation;  // 9 for gfx90a; 0 if unknown
    unsigned isa_version; // 9010 for gfx90a; 0 if unknown or generic
    unsigned wave_size;   // 0 if unknown, or if both are asked for
    bool names_wave_size; // in a feature, not by the processor's default
};

struct target target_of(const struct settings *settings, LLVMValueRef function);
// The same, were the processor `cpu` for a function that names none.
struct target target_under(const struct settings *settings, LLVMValueRef function, const char *cpu);
// The same as target_of, but without --mcpu it trusts llc to be given the entry point's processor.
struct target target_as_callee(const struct settings *settings, LLVMValueRef function,
                               struct target entry);
// What the command line alone says.
struct target default_target(const struct settings *settings);
// Whether both are known, and differ.
bool other_processor(struct target a, struct target b);
bool other_wave_size(struct target a, struct target b);
bool supports_wave_size(struct target target, unsigned wave_size);
// False if the wave size is one that the processor lacks, or both are asked for.
bool has_valid_wave_size(struct target target);
// The function's feature list with no other wave size than the given one. The caller frees it.
char *features_with_wave_size(LLVMValueRef function, unsigned wave_size);

struct range {
    unsigned least, most;
};

// Reads "LEAST,MOST". Where MOST may be left out, it is then UINT_MAX.
bool parse_range(const char *text, bool most_is_optional, struct range *range);
struct range work_group_range(LLVMValueRef function);
// The product of !reqd_work_group_size, or 0.
uint64_t required_work_group_size(LLVMValueRef kernel);

enum denormal_kind { DENORMAL_IEEE, DENORMAL_FLUSHED, DENORMAL_POSITIVE_ZERO, DENORMAL_DYNAMIC };

struct denormal_mode {
    enum denormal_kind output, input;
    bool named; // false: IEEE unless later linking sets a mode
};

struct float_modes {
    struct denormal_mode single, other;
    bool ieee; // the mode bit that makes instructions quiet signaling NaNs
};

struct float_modes float_modes_of(const struct settings *settings, LLVMValueRef function);
bool same_denormal_mode(struct denormal_mode a, struct denormal_mode b);

// By its triple or, with none, by any sign of AMDGPU.
bool is_amdgpu_module(LLVMModuleRef module, const struct settings *settings, bool layout_assumed);
bool is_amdgpu_triple(const char *triple);
bool has_kernel(LLVMModuleRef module);
