// Writes what changed in a function's header.
#include "text/spelling.h"
#include "text/writer.h"

#include "ir/shim.h"

#include <llvm-c/Comdat.h>
#include <string.h>

#define LINKAGE_WORDS                                                                              \
    " private internal available_externally linkonce linkonce_odr weak weak_odr extern_weak "      \
    "external dso_local dso_preemptable default hidden protected dllimport dllexport "

static bool is_convention(const struct token *token) {
    static const char *const prefixes[] = {"amdgpu_", "spir_", "ptx_", "aarch64_"};
    size_t length = token->end - token->start;
    if (token->kind != TOKEN_WORD || length < 2)
        return false;
    for (unsigned i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (strncmp(token->start, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return memcmp(token->end - 2, "cc", 2) == 0;
}

static char *spell_convention(unsigned convention) {
    static const struct {
        unsigned id;
        const char *word;
    } known[] = {{LLVMFastCallConv, "fastcc"},
                 {LLVMColdCallConv, "coldcc"},
                 {LLVMSPIRFUNCCallConv, "spir_func"},
                 {LLVMAMDGPUKERNELCallConv, "amdgpu_kernel"},
                 {GFX_CONVENTION, "amdgpu_gfx"}};
    for (unsigned i = 0; i < G_N_ELEMENTS(known); i++)
        if (known[i].id == convention)
            return g_strdup(known[i].word);
    return g_strdup_printf("cc %u", convention);
}

void write_convention(struct writer *writer, const struct token *at, unsigned convention) {
    g_autofree char *word = spell_convention(convention);
    struct span old = {at, at + token_is(at, "cc")};
    if (token_is(at, "riscv_vls_cc") && token_is(at + 1, "("))
        old.last = closing_bracket(at + 1);
    if (is_convention(at) && convention == LLVMCCallConv)
        patch_erase(writer->patches, at->start, old.last->end);
    else if (is_convention(at))
        patch_span(writer->patches, old, word);
    else if (convention != LLVMCCallConv)
        patch(writer->patches, at->start, at->start, word, " ", nullptr);
}

static const char *linkage_word(LLVMValueRef function) {
    switch (LLVMGetLinkage(function)) {
    case LLVMExternalLinkage:
        return "";
    case LLVMInternalLinkage:
        return " internal";
    case LLVMPrivateLinkage:
        return " private";
    case LLVMWeakAnyLinkage:
        return " weak";
    case LLVMWeakODRLinkage:
        return " weak_odr";
    case LLVMLinkOnceAnyLinkage:
        return " linkonce";
    case LLVMLinkOnceODRLinkage:
        return " linkonce_odr";
    default:
        return " available_externally";
    }
}

// `place` runs from `define` to the last word about linkage.
static void write_linkage(struct writer *writer, struct span place, LLVMValueRef function) {
    static const char *const visibilities[] = {"", " hidden", " protected"};
    static const char *const storage_classes[] = {"", " dllimport", " dllexport"};
    bool implied = is_local(function) || LLVMGetVisibility(function) != LLVMDefaultVisibility;
    patch(writer->patches, place.first->end, place.first->end, linkage_word(function),
          shim_is_dso_local(function) && !implied ? " dso_local" : "",
          visibilities[LLVMGetVisibility(function)],
          storage_classes[LLVMGetDLLStorageClass(function)], nullptr);
    if (place.last > place.first)
        patch_erase(writer->patches, place.first[1].start, place.last->end);
}

static void drop_lost_properties(struct writer *writer, struct span place, LLVMValueRef function) {
    for (const struct token *token = place.first; token <= place.last; token++) {
        if (token->depth)
            continue;
        if (token_is(token, "comdat") && !LLVMGetComdat(function))
            patch_erase(writer->patches, token->start,
                        token_is(token + 1, "(") ? closing_bracket(token + 1)->end : token->end);
        if (token_among(token, " unnamed_addr local_unnamed_addr ") &&
            LLVMGetUnnamedAddress(function) == LLVMNoUnnamedAddr)
            patch_erase(writer->patches, token->start, token->end);
    }
}

bool write_header(struct writer *writer, const struct entity *entity, LLVMValueRef function) {
    const struct changes *changes = history_changes(writer->history, function);
    if (!changes->linkage && !changes->convention && !changes->attributes && !changes->flags)
        return true;
    bool defined = entity->kind == ENTITY_DEFINITION;
    g_autoptr(GArray) tokens = tokenize(entity->start, defined ? entity->body : entity->end);
    const struct token *name = token_at(tokens, entity->name.start);
    if (!token_is(name + 1, "("))
        return false;

    struct span linkage = {token_at(tokens, entity->start), token_at(tokens, entity->start)};
    // A declaration's metadata comes first.
    while (linkage.last[1].kind == TOKEN_METADATA && linkage.last[2].kind == TOKEN_METADATA)
        linkage.last += 2;
    while (token_among(linkage.last + 1, LINKAGE_WORDS))
        linkage.last++;
    struct span trailer = {closing_bracket(name + 1),
                           &g_array_index(tokens, struct token, tokens->len - 2)};

    if (changes->linkage) {
        g_autofree char *spelt = spell_name('@', name_of(function));
        patch_token(writer->patches, name, spelt);
        write_linkage(writer, linkage, function);
        drop_lost_properties(writer, trailer, function);
    }
    if (changes->convention)
        write_convention(writer, linkage.last + 1, LLVMGetFunctionCallConv(function));
    return write_attributes(writer, trailer, function);
}

const char *spell_type(struct writer *writer, LLVMTypeRef type) {
    char *spelt = g_hash_table_lookup(writer->types, type);
    if (spelt)
        return spelt;
    char *printed = LLVMPrintTypeToString(type);
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind && LLVMGetStructName(type))
        spelt = spell_name('%', LLVMGetStructName(type));
    else if (!strstr(printed, "%\"type 0x"))
        spelt = g_strdup(printed);
    LLVMDisposeMessage(printed);
    g_hash_table_insert(writer->types, type, spelt);
    return spelt;
}

char *spell_callee(struct writer *writer, LLVMValueRef callee) {
    bool typed = marks_lifetime(callee) && outline_has_typed_pointers(writer->outline);
    g_autofree char *name = g_strconcat(name_of(callee), typed ? "i8" : "", nullptr);
    return *name ? spell_name('@', name) : nullptr;
}

bool write_pointer_type(struct patches *patches, struct span argument, LLVMTypeRef type) {
    struct span old = {argument.first, argument.first};
    if (token_is(old.first + 1, "addrspace"))
        old.last = closing_bracket(old.first + 2);
    bool typed = token_is(old.first, "i8") && token_is(old.last + 1, "*");
    if (!typed && !token_is(old.first, "ptr"))
        return false;
    g_autofree char *spelt =
        g_strdup_printf("%s addrspace(%u)", typed ? "i8" : "ptr", LLVMGetPointerAddressSpace(type));
    patch_span(patches, old, spelt);
    return true;
}

bool write_declaration(struct writer *writer, const struct token *old, LLVMValueRef callee) {
    if (!LLVMIsDeclaration(callee) || g_hash_table_contains(writer->declared, callee))
        return true;
    g_autofree char *old_key = token_key(old);
    g_autofree char *spelt = spell_callee(writer, callee);
    g_autofree char *new_key = token_key(&(struct token){spelt, strchr(spelt, 0), TOKEN_GLOBAL, 0});
    const struct entity *model = outline_global(writer->outline, old_key);
    if (!model || outline_global(writer->outline, new_key))
        return true;

    g_autoptr(GArray) tokens = tokenize(model->start, model->end);
    const struct token *name = token_at(tokens, model->name.start);
    struct patches copy = patches_new(writer->file->start, writer->file->end);
    patch_token(&copy, name, spelt);
    // The text may have leading parameters that this LLVM has dropped.
    int index = (int)LLVMCountParams(callee) - (int)list_length(name + 1);
    bool fits = index <= 0;
    for (struct span parameter = {}; fits && next_in_list(name + 1, &parameter); index++)
        if (index >= 0 && address_space_of(LLVMGetParam(callee, index)) != SPACE_NONE)
            fits = write_pointer_type(&copy, parameter, LLVMTypeOf(LLVMGetParam(callee, index)));
    char *text = fits ? patches_render(&copy, model->start, model->end) : nullptr;
    patches_clear(&copy);
    if (!text)
        return false;
    g_hash_table_add(writer->declared, callee);
    g_ptr_array_add(writer->new_declarations, text);
    return true;
}
