cmake_minimum_required(VERSION 4.4)
project(amdgpu-fixup VERSION 0.1.0 LANGUAGES C CXX
    DESCRIPTION "Repair, improve and check AMDGPU LLVM IR")

option(AMDGPU_FIXUP_WERROR "Treat compiler warnings as errors" OFF)
option(AMDGPU_FIXUP_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
set(AMDGPU_FIXUP_LINK static CACHE STRING
    "Where archives exist, link them for everything (static), for LLVM (static-llvm) or not (shared)")

foreach(language C CXX)
    set(version ${CMAKE_${language}_COMPILER_VERSION})
    if(NOT (CMAKE_${language}_COMPILER_ID STREQUAL GNU AND version VERSION_GREATER_EQUAL 16) AND
       NOT (CMAKE_${language}_COMPILER_ID STREQUAL Clang AND version VERSION_GREATER_EQUAL 22))
        message(FATAL_ERROR "amdgpu-fixup needs GCC 16 or Clang 22, or later, not "
            "${CMAKE_${language}_COMPILER_ID} ${version}. Choose one with CC and CXX.")
    endif()
endforeach()

set(CMAKE_C_STANDARD 23)
# For GCC's default dialect CMake would pass no -std, and clang-tidy would then read the code as C17.
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(scripts/cmake/llvm.cmake)
include(scripts/cmake/libraries.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*/*.c)
add_library(amdgpu-fixup-core OBJECT ${sources} src/ir/shim.cpp)
target_include_directories(amdgpu-fixup-core PUBLIC src)
target_include_directories(amdgpu-fixup-core SYSTEM PUBLIC
    ${LLVM_INCLUDE_DIRS} ${AMDGPU_FIXUP_LIBRARIES_INCLUDE_DIRS})
target_compile_definitions(amdgpu-fixup-core PUBLIC
    _GNU_SOURCE
    PROGRAM_VERSION="${PROJECT_VERSION}"
    AMDGPU_LAYOUT="${amdgpu_layout}"
    LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}"
    LINE_LOOKUP_SYMBOL="${line_lookup_symbol}"
    SANITIZED=$<BOOL:${AMDGPU_FIXUP_SANITIZE}>)
target_compile_options(amdgpu-fixup-core PUBLIC
    -Wall -Wextra $<$<BOOL:${AMDGPU_FIXUP_WERROR}>:-Werror>
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti;-fno-exceptions>")
# LLVM 19's headers include <ciso646>, about which the C++ library warns.
target_compile_options(amdgpu-fixup-core PRIVATE
    $<$<AND:$<COMPILE_LANGUAGE:CXX>,$<EQUAL:${LLVM_VERSION_MAJOR},19>>:-Wno-cpp>)
target_link_libraries(amdgpu-fixup-core PUBLIC ${libraries})
target_link_options(amdgpu-fixup-core PUBLIC ${link_options})
if(AMDGPU_FIXUP_SANITIZE)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(amdgpu-fixup-core PUBLIC ${sanitizers} -g -fno-omit-frame-pointer)
    target_link_options(amdgpu-fixup-core PUBLIC ${sanitizers})
    # With the sanitizers, GCC raises a false alarm inside LLVM's DenseMap.h.
    target_compile_options(amdgpu-fixup-core PRIVATE
        $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized>)
endif()

add_executable(amdgpu-fixup src/main.c)
target_link_libraries(amdgpu-fixup PRIVATE amdgpu-fixup-core)
include(scripts/cmake/package.cmake)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
    enable_testing()
    add_subdirectory(test)
endif()
