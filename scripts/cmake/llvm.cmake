# Finds LLVM. Sets amdgpu_layout.

set(supported_majors 22 21 20 19)

if(NOT LLVM_DIR)
    list(TRANSFORM supported_majors PREPEND llvm-config- OUTPUT_VARIABLE names)
    find_program(AMDGPU_FIXUP_LLVM_CONFIG NAMES $ENV{LLVM_CONFIG} ${names} llvm-config)
    if(AMDGPU_FIXUP_LLVM_CONFIG)
        execute_process(COMMAND ${AMDGPU_FIXUP_LLVM_CONFIG} --cmakedir
            OUTPUT_VARIABLE llvm_hint OUTPUT_STRIP_TRAILING_WHITESPACE)
    endif()
endif()
find_package(LLVM REQUIRED CONFIG HINTS ${llvm_hint})

if(NOT LLVM_VERSION_MAJOR IN_LIST supported_majors)
    message(FATAL_ERROR "amdgpu-fixup needs LLVM 19 to 22, not ${LLVM_PACKAGE_VERSION}: another "
        "version may spell an attribute differently, which would make a proof silently wrong. "
        "Choose one with -DLLVM_DIR=.")
endif()

# The default layout changes between versions, and asking opt keeps the back end out of our binary.
execute_process(COMMAND ${LLVM_TOOLS_BINARY_DIR}/opt -mtriple=amdgcn-amd-amdhsa -S
    INPUT_FILE /dev/null OUTPUT_VARIABLE empty_module ERROR_QUIET)
if(NOT empty_module MATCHES "target datalayout = \"([^\"]*A5[^\"]*)\"")
    message(FATAL_ERROR "${LLVM_TOOLS_BINARY_DIR}/opt is missing or lacks the AMDGPU target.")
endif()
set(amdgpu_layout ${CMAKE_MATCH_1})
