if(AMDGPU_FIXUP_SANITIZE)
    set(sanitized True)
else()
    set(sanitized False)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_subdirectory(fuzz)

# Debian's LLVM 19 has lit only as a script in its build tree.
find_program(AMDGPU_FIXUP_LIT NAMES lit lit.py llvm-lit
    HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit)
add_test(NAME lit COMMAND ${AMDGPU_FIXUP_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})
