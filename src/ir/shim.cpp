#include "ir/shim.h"
#include <exception>
#include <llvm/AsmParser/Parser.h>
#include <llvm/AsmParser/SlotMapping.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/TargetParser/TargetParser.h>
#include <llvm/Transforms/Utils/Cloning.h>
using namespace llvm;

struct shim_slots : SlotMapping {};
shim_slots *shim_slots_new() { return new shim_slots; }
void shim_slots_free(shim_slots *slots) { delete slots; }
void shim_slots_visit(const shim_slots *slots, void (*visit)(LLVMMetadataRef, unsigned, void *),
                      void *data) {
    for (const auto &[number, node] : slots->MetadataNodes)
        visit(wrap(node.get()), number, data);
}
bool shim_parse_text(LLVMModuleRef module, const char *text, size_t size, shim_slots *slots,
                     shim_layout_choice *choose, void *data, shim_syntax_error *error) {
    SMDiagnostic diagnostic;
    auto layout = [&](StringRef triple, StringRef given) {
        return std::optional<std::string>(choose(triple.str().c_str(), given.str().c_str(), data));
    };
    bool failed =
        parseAssemblyInto({{text, size}, ""}, unwrap(module), nullptr, diagnostic, slots, layout);
    *error = {strdup(diagnostic.getMessage().str().c_str()), diagnostic.getLoc().getPointer()};
    return !failed;
}
char *shim_verify_module(LLVMModuleRef module, bool *invalid, bool *broken_debug_info) {
    std::string complaints;
    raw_string_ostream stream(complaints);
    *invalid = verifyModule(*unwrap(module), &stream, broken_debug_info);
    return strdup(complaints.c_str());
}
char *shim_verify_function(LLVMValueRef function, bool *invalid) {
    std::string complaints;
    raw_string_ostream stream(complaints);
    *invalid = verifyFunction(*unwrap<Function>(function), &stream);
    return strdup(complaints.c_str());
}
int shim_write_module(LLVMModuleRef module, int fd, bool as_text) {
    raw_fd_ostream stream(fd, false);
    stream.SetBufferSize(1 << 16);
    as_text ? unwrap(module)->print(stream, nullptr) : WriteBitcodeToFile(*unwrap(module), stream);
    stream.flush();
    int error = stream.error().value();
    stream.clear_error();
    return error;
}
bool shim_is_mapped(LLVMMemoryBufferRef it) {
    return unwrap(it)->getBufferKind() == MemoryBuffer::MemoryBuffer_MMap;
}
char *shim_bitcode_producer(const char *bytes, size_t size) {
    auto producer = expectedToOptional(getBitcodeProducerString({{bytes, size}, ""}));
    return strdup(producer.value_or("").c_str());
}
LLVMValueRef shim_clone_function(LLVMValueRef function,
                                 void (*visit)(LLVMMetadataRef, LLVMMetadataRef, void *),
                                 void *data) {
    Function *original = unwrap<Function>(function);
    ValueToValueMapTy map(32); // the default takes longer to set up than a small body to copy
    Function *clone = CloneFunction(original, map);
    auto &list = original->getParent()->getFunctionList();
    list.splice(std::next(original->getIterator()), list, clone->getIterator());
    for (const auto &[from, to] : map.MD())
        visit(wrap(from), wrap(to.get()), data);
    return wrap(clone);
}
bool shim_is_used_by_metadata(LLVMValueRef it) { return unwrap(it)->isUsedByMetadata(); }
void shim_destroy_constant(LLVMValueRef it) { unwrap<Constant>(it)->destroyConstant(); }
void shim_erase_global(LLVMValueRef global) { unwrap<GlobalValue>(global)->eraseFromParent(); }
void shim_set_type(LLVMValueRef it, LLVMTypeRef type) { unwrap(it)->mutateType(unwrap(type)); }
bool shim_is_dso_local(LLVMValueRef global) { return unwrap<GlobalValue>(global)->isDSOLocal(); }
void shim_set_dso_local(LLVMValueRef it, bool on) { unwrap<GlobalValue>(it)->setDSOLocal(on); }
void shim_set_call_type(LLVMValueRef call, LLVMTypeRef type) {
    unwrap<CallBase>(call)->mutateFunctionType(unwrap<FunctionType>(type));
}
void shim_delete_body(LLVMValueRef function) { unwrap<Function>(function)->deleteBody(); }
const char *shim_opcode_name(LLVMValueRef it) { return unwrap<Instruction>(it)->getOpcodeName(); }
int shim_sync_scope(LLVMValueRef instruction) {
    return getAtomicSyncScopeID(unwrap<Instruction>(instruction)).value_or(SyncScope::System);
}
bool shim_has_sync_scope(LLVMValueRef atomic, const char *scope) {
    return shim_sync_scope(atomic) == unwrap(atomic)->getContext().getOrInsertSyncScopeID(scope);
}
const char *shim_intrinsic_name(unsigned id) { return Intrinsic::getBaseName(id).data(); }
const char *shim_processor_name(const char *name) {
    return AMDGPU::getArchNameAMDGCN(AMDGPU::parseArchAMDGCN(name)).data();
}
void shim_on_exception(void (*handler)()) { std::set_terminate(handler); }
void shim_on_out_of_memory(void (*handler)(void *, const char *, bool)) {
    install_bad_alloc_error_handler(handler);
    install_out_of_memory_new_handler();
}
