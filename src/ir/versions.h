// Every difference between the supported versions of LLVM.
#pragma once

#include <glib.h>
#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>

// The code object version that llc assumes for a module that names none.
static constexpr unsigned DEFAULT_CODE_OBJECT_VERSION = LLVM_VERSION_MAJOR >= 21 ? 600 : 500;
// Older optimizers propagate constants into a callee and fold them whatever its denormal mode.
static constexpr bool SCALAR_FOLDS_FLUSH = LLVM_VERSION_MAJOR >= 22;
// Older versions go through all of a function's compile unit for each clone that they make.
static constexpr bool CLONER_WALKS_COMPILE_UNIT = LLVM_VERSION_MAJOR < 21;
// Older back ends refuse a cast between unrelated address spaces, even on a path never taken.
static constexpr bool BACK_END_ACCEPTS_INVALID_CASTS = LLVM_VERSION_MAJOR >= 20;
// amdgpu_gfx_whole_wave, from LLVM 22. Only an intrinsic may call such a function.
static constexpr unsigned WHOLE_WAVE_CONVENTION = 124;

// For bitcode with no data layout, the reader makes one up of the parts that it adds to old ones.
static inline bool is_made_up_layout(const char *layout) {
    return g_str_has_prefix(layout, LLVM_VERSION_MAJOR >= 22 ? "m:e-G1-ni:" : "G1-ni:");
}

// `successor` counts from 1, as successor 0 is the default.
static inline LLVMValueRef switch_case_value(LLVMValueRef instruction, unsigned successor) {
#if LLVM_VERSION_MAJOR >= 22
    return LLVMGetSwitchCaseValue(instruction, successor);
#else
    return LLVMGetOperand(instruction, 2 * successor);
#endif
}
