// What LLVM-C lacks. Each function forwards to one C++ call; free strings with LLVMDisposeMessage.
#pragma once

#include <llvm-c/Core.h>

#ifdef __cplusplus
extern "C" {
#endif

// The numbers that a text file gave to its metadata nodes.
struct shim_slots;

struct shim_syntax_error {
    char *message;
    const char *position;
};

// Chooses the data layout before the parser needs it for default alignments.
typedef const char *shim_layout_choice(const char *triple, const char *layout, void *data);

// `text[size]` must be NUL.
bool shim_parse_text(LLVMModuleRef module, const char *text, size_t size, struct shim_slots *slots,
                     shim_layout_choice *choose, void *data, struct shim_syntax_error *error);
struct shim_slots *shim_slots_new(void);
void shim_slots_free(struct shim_slots *slots);
void shim_slots_visit(const struct shim_slots *slots,
                      void (*visit)(LLVMMetadataRef node, unsigned number, void *data), void *data);

// Both return the verifier's complaints. Broken debug information alone leaves a module valid.
char *shim_verify_module(LLVMModuleRef module, bool *invalid, bool *broken_debug_info);
char *shim_verify_function(LLVMValueRef function, bool *invalid);

// Returns an errno value, or 0.
int shim_write_module(LLVMModuleRef module, int fd, bool as_text);
// Whether a file's buffer maps it, as opposed to holding a copy.
bool shim_is_mapped(LLVMMemoryBufferRef it);
char *shim_bitcode_producer(const char *bytes, size_t size);

// Puts the clone after the original, and shows `visit` each metadata node with its counterpart.
LLVMValueRef shim_clone_function(LLVMValueRef function,
                                 void (*visit)(LLVMMetadataRef from, LLVMMetadataRef to,
                                               void *data),
                                 void *data);
bool shim_is_used_by_metadata(LLVMValueRef it);
void shim_destroy_constant(LLVMValueRef it);
void shim_erase_global(LLVMValueRef global);
void shim_set_type(LLVMValueRef it, LLVMTypeRef type);
void shim_set_call_type(LLVMValueRef call, LLVMTypeRef function_type);
void shim_set_dso_local(LLVMValueRef it, bool on);
bool shim_is_dso_local(LLVMValueRef global);
void shim_delete_body(LLVMValueRef function);
const char *shim_opcode_name(LLVMValueRef it);
// Any instruction has a scope; it is the system's unless it names another.
int shim_sync_scope(LLVMValueRef instruction);
bool shim_has_sync_scope(LLVMValueRef atomic, const char *scope);

// The name without type suffixes.
const char *shim_intrinsic_name(unsigned id);
// The gfx name of a processor, or "" if LLVM does not know it.
const char *shim_processor_name(const char *name);
void shim_on_exception(void (*handler)(void));
void shim_on_out_of_memory(void (*handler)(void *data, const char *reason, bool crash_report));

#ifdef __cplusplus
}
#endif
