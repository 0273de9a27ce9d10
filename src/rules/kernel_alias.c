#include "ir/call_graph.h"
#include "ir/edit.h"
#include "rules/rules.h"

#include <llvm-c/Comdat.h>

static LLVMValueRef aliased_kernel(LLVMValueRef alias) {
    bool replaceable;
    LLVMValueRef function = resolve_function(alias, &replaceable);
    return function && is_kernel(function) && !is_local(alias) ? function : nullptr;
}

static bool can_absorb(LLVMValueRef kernel, LLVMValueRef alias) {
    // Other uses of the kernel must not come to name a symbol that the linker may replace.
    bool only_use = !LLVMGetNextUse(LLVMGetFirstUse(kernel));
    return is_local(kernel) && LLVMAliasGetAliasee(alias) == kernel && *name_of(alias) &&
           !LLVMGetComdat(kernel) && (only_use || !is_replaceable(alias)) &&
           LLVMGetLinkage(alias) != LLVMAvailableExternallyLinkage;
}

static void run(struct unit *unit) {
    g_autoptr(GPtrArray) aliases = g_ptr_array_new();
    g_autoptr(GHashTable) aliased = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) aliased_twice = g_hash_table_new(nullptr, nullptr);
    EACH_ALIAS (alias, unit->module) {
        LLVMValueRef kernel = aliased_kernel(alias);
        if (!kernel || LLVMIsDeclaration(kernel))
            continue;
        g_ptr_array_add(aliases, alias);
        if (!g_hash_table_add(aliased, kernel))
            g_hash_table_add(aliased_twice, kernel);
    }
    g_autoptr(GPtrArray) absorbed = g_ptr_array_new();
    EACH_ITEM (LLVMValueRef, alias, aliases) {
        LLVMValueRef kernel = aliased_kernel(alias);
        const char *name = label_of(alias);
        if (g_hash_table_contains(aliased_twice, kernel) || !can_absorb(kernel, alias))
            report(unit, kernel, SEVERITY_ERROR,
                   "alias '%s' of this kernel gets no '%s.kd' descriptor, so it cannot be launched "
                   "by that name; define one kernel for each public name",
                   name, name);
        else if (report_fix(unit, kernel, SEVERITY_ERROR,
                            "the kernel is exported through alias '%s', which gets no '%s.kd' "
                            "descriptor and cannot be launched; give the kernel that name",
                            name, name))
            g_ptr_array_add(absorbed, alias);
    }
    edit_absorb_aliases(unit, absorbed);
}

const struct rule kernel_alias_rule = {
    .name = "kernel-alias",
    .summary = "give an internal kernel the name of its public alias",
    .explanation =
        "The runtime finds a kernel by its descriptor symbol, NAME.kd. An alias gets none, so a "
        "kernel exported through one compiles and then cannot be launched. The kernel takes the "
        "alias's name and linkage.\n\n"
        "A kernel that is public itself, is in a comdat or has several public aliases is only "
        "reported.",
    .before = "@fill = alias void (), ptr @impl\n"
              "define internal amdgpu_kernel void @impl()",
    .after = "define amdgpu_kernel void @fill()",
    .repairs = true,
    .run = run,
};
