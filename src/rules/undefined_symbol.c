#include "ir/census.h"
#include "ir/references.h"
#include "rules/rules.h"

#include <string.h>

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
        "sin",   "sinh",  "sincos", "sqrt",  "tan",  "tanh",  "trunc", "tgamma",    nullptr};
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

static bool check_reference(LLVMValueRef entry, LLVMValueRef global, LLVMValueRef user,
                            void *unit) {
    if (!is_undefined(unit, global))
        return true;
    report(unit, user, SEVERITY_ERROR,
           "%s '%s' reaches '%s', which nothing defines, so the code object will not load; %s",
           is_kernel(entry) ? "kernel" : "shader", label_of(entry), label_of(global),
           remedy(global));
    // A function that opts out leaves the symbol for its next user to report.
    return !is_ignored(unit, user);
}

static bool has_undefined(struct unit *unit) {
    EACH_ITEM (LLVMValueRef, function, declarations(unit))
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
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    EACH_FUNCTION (function, unit->module)
        if (is_entry_point(function) && !LLVMIsDeclaration(function))
            visit_references(unit, function, seen, check_reference, unit);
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
