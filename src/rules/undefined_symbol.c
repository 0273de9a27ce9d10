#include "ir/guards.h"
#include "rules/rules.h"

#include <string.h>

// All that one entry point refers to, by call or by address, and no earlier one did.
struct walk {
    struct unit *unit;
    LLVMValueRef entry;
    struct target target;
    GHashTable *seen;
    GPtrArray *work;  // constants
    GPtrArray *users; // for each, the instruction through which it was reached
};

static bool is_unknown_intrinsic(LLVMValueRef global) {
    return LLVMIsAFunction(global) && !LLVMGetIntrinsicID(global) &&
           g_str_has_prefix(name_of(global), "llvm.");
}

// The ELF linker defines the bounds of sections, as for the lists of constructors.
static bool is_from_linker(const char *name) {
    static const char *const prefixes[] = {"__init_array_", "__fini_array_", "__preinit_array_",
                                           "__start_",      "__stop_",       "__dso_handle",
                                           "__ehdr_start"};
    for (unsigned i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(name, prefixes[i]))
            return true;
    return false;
}

static bool is_undefined(const struct unit *unit, LLVMValueRef global) {
    if (!LLVMIsDeclaration(global) || !LLVMGetFirstUse(global) || LLVMGetIntrinsicID(global) ||
        (!unit->settings->linked && !is_unknown_intrinsic(global)))
        return false;
    // External LDS is sized at launch, and LLVM lowers printf itself.
    if (LLVMGetLinkage(global) == LLVMExternalWeakLinkage ||
        address_space_of(global) == SPACE_LDS || strcmp(name_of(global), "printf") == 0 ||
        is_from_linker(name_of(global)))
        return false;
    EACH_ITEM (const char *, pattern, unit->settings->allowed_undefined)
        if (g_pattern_match_simple(pattern, name_of(global)))
            return false;
    return true;
}

static bool is_math_function(const char *name) {
    static const char *const names[] = {
        "acos",  "acosh", "asin",   "asinh", "atan", "atan2", "atanh", "cbrt",      "ceil",
        "cos",   "cosh",  "erf",    "erfc",  "exp",  "exp10", "exp2",  "expm1",     "fabs",
        "floor", "fma",   "fmax",   "fmin",  "fmod", "frexp", "hypot", "ldexp",     "lgamma",
        "log",   "log10", "log1p",  "log2",  "modf", "pow",   "rint",  "remainder", "round",
        "sin",   "sinh",  "sincos", "sqrt",  "tan",  "tanh",  "trunc", "tgamma",    NULL};
    g_autofree char *without_f = g_strndup(name, strlen(name) - g_str_has_suffix(name, "f"));
    return g_strv_contains(names, name) || g_strv_contains(names, without_f);
}

static const char *remedy(LLVMValueRef global) {
    const char *name = name_of(global);
    if (is_unknown_intrinsic(global))
        return "this LLVM has no such intrinsic, so use its successor";
    if (g_str_has_prefix(name, "__ocml_"))
        return "link ocml.bc";
    if (g_str_has_prefix(name, "__ockl_"))
        return "link ockl.bc";
    if (g_str_has_prefix(name, "__oclc_"))
        return "link the oclc_*.bc file that sets it";
    if (is_math_function(name))
        return "the GPU has no libm, so call its __ocml_ counterpart and link ocml.bc";
    return "link the library that defines it, or name it in --allow-undefined if the loader does";
}

static void meet(struct walk *walk, LLVMValueRef value, LLVMValueRef user) {
    if (!value || !LLVMIsConstant(value) || LLVMIsAConstantInt(value) || LLVMIsAConstantFP(value))
        return;
    // A function that opts out leaves the symbol for its next user to report.
    bool excused =
        LLVMIsAGlobalValue(value) && LLVMIsDeclaration(value) && is_ignored(walk->unit, user);
    if (excused || !g_hash_table_add(walk->seen, value))
        return;
    g_ptr_array_add(walk->work, value);
    g_ptr_array_add(walk->users, user);
}

static void walk_body(struct walk *walk, LLVMValueRef function) {
    g_autoptr(GHashTable) live = live_blocks(function, walk->target);
    EACH_INSTRUCTION (instruction, function)
        if (is_live(live, instruction))
            for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
                meet(walk, LLVMGetOperand(instruction, i), instruction);
}

static void walk_entry(struct unit *unit, LLVMValueRef entry, GHashTable *seen) {
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    g_autoptr(GPtrArray) users = g_ptr_array_new();
    struct walk walk = {unit, entry, target_of(unit->settings, entry), seen, work, users};
    meet(&walk, entry, entry);
    for (unsigned i = 0; i < work->len; i++) {
        LLVMValueRef value = work->pdata[i];
        if (LLVMIsAGlobalValue(value) && is_undefined(unit, value))
            report(unit, users->pdata[i], SEVERITY_ERROR,
                   "%s '%s' reaches '%s', which nothing defines, so the code object will not "
                   "load; %s",
                   is_kernel(entry) ? "kernel" : "shader", label_of(entry), label_of(value),
                   remedy(value));
        else if (LLVMIsAFunction(value) && !LLVMIsDeclaration(value))
            walk_body(&walk, value);
        else
            for (int j = 0; j < LLVMGetNumOperands(value); j++)
                meet(&walk, LLVMGetOperand(value, j), users->pdata[i]);
    }
}

static bool has_undefined(const struct unit *unit) {
    EACH_FUNCTION (function, unit->module)
        if (is_undefined(unit, function))
            return true;
    EACH_GLOBAL (global, unit->module)
        if (is_undefined(unit, global))
            return true;
    return false;
}

static void run(struct unit *unit) {
    if (!has_undefined(unit))
        return;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    EACH_FUNCTION (function, unit->module)
        if (is_entry_point(function) && !LLVMIsDeclaration(function))
            walk_entry(unit, function, seen);
}

const struct rule undefined_symbol_rule = {
    .name = "undefined-symbol",
    .summary = "report symbols that a kernel reaches and nothing defines",
    .explanation =
        "llc and ld.lld accept a kernel that uses an undefined symbol; it fails when it is loaded. "
        "A name that starts with llvm. and is no intrinsic needs no option. Other declarations "
        "are reported under --linked, with the library to link.\n\n"
        "Weak declarations, external LDS, printf, the linker's section bounds and names given to "
        "--allow-undefined are fine.",
    .before = "%y = call double @cos(double %x)",
    .after = "%y = call double @__ocml_cos_f64(double %x)  ; and link ocml.bc",
    .run = run,
};
