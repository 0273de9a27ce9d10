# Chooses how the libraries are linked. Sets libraries and link_options.

if(NOT AMDGPU_FIXUP_LINK MATCHES "^(static|static-llvm|shared)$")
    message(FATAL_ERROR
        "AMDGPU_FIXUP_LINK is static, static-llvm or shared, not '${AMDGPU_FIXUP_LINK}'.")
endif()

find_package(PkgConfig REQUIRED)
set(modules glib-2.0>=2.68 jansson)
if(NOT AMDGPU_FIXUP_SANITIZE)
    list(APPEND modules jemalloc)
endif()
pkg_check_modules(AMDGPU_FIXUP_LIBRARIES REQUIRED IMPORTED_TARGET ${modules})

set(components asmparser bitreader bitwriter analysis transformutils target)
set(line_lookup_symbol _ZNK4llvm9SourceMgr16getLineAndColumnENS_5SMLocEj)
# src/driver/linking.c says why these are wrapped.
set(link_options -no-pie LINKER:--gc-sections,--as-needed
    LINKER:--wrap=${line_lookup_symbol},--wrap=bcmp,--wrap=aligned_alloc)

if(TARGET LLVMCore)
    get_target_property(core_archive LLVMCore LOCATION)
endif()
if(core_archive MATCHES "\\.a$" AND EXISTS "${core_archive}")
    set(has_archives TRUE)
endif()

# Loading shared libraries takes a third of the time on a small file, and libLLVM far more.
if(has_archives AND AMDGPU_FIXUP_LINK STREQUAL "static" AND NOT AMDGPU_FIXUP_SANITIZE)
    # LLVM's targets name shared system libraries, so llvm-config lists the archives.
    execute_process(COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-config --link-static --libfiles ${components}
        OUTPUT_VARIABLE archives OUTPUT_STRIP_TRAILING_WHITESPACE)
    separate_arguments(archives UNIX_COMMAND "${archives}")
    # LLVM's analyses would set up their options and tables on every run. Only dead code names
    # them, as the link proves, and the writer of ThinLTO summaries, which we never ask for.
    list(FILTER archives EXCLUDE REGEX "LLVMAnalysis\\.a$")
    set(static_options -static
        LINKER:--defsym=_ZN4llvm21ForceSummaryEdgesColdE=abort
        LINKER:--defsym=_ZN4llvm7memprof33metadataMayIncludeContextSizeInfoEv=abort
        LINKER:--defsym=_ZN4llvm7memprof34metadataIncludesAllContextSizeInfoEv=abort)
    set(static_libraries ${archives} ${AMDGPU_FIXUP_LIBRARIES_STATIC_LDFLAGS} -lz -lzstd)
    # jemalloc lacks these, for which LLVM would pull in the C library's allocator as well.
    list(APPEND static_options LINKER:--defsym=mallinfo=abort,--defsym=mallinfo2=abort)
    # GCC's start-up code would sort all unwind entries, which is a tenth of the time on a small
    # file. It skips these weak calls when they are undefined, and the linker's index serves instead.
    list(APPEND static_options
        LINKER:--eh-frame-hdr,--wrap=__register_frame_info,--wrap=__deregister_frame_info)

    include(CheckCXXSourceCompiles)
    include(CMakePushCheckState)
    cmake_push_check_state(RESET)
    set(CMAKE_REQUIRED_LIBRARIES ${static_libraries})
    set(CMAKE_REQUIRED_LINK_OPTIONS ${static_options} LINKER:--gc-sections)
    check_cxx_source_compiles([[
        extern "C" void LLVMCloneModule(), LLVMWriteBitcodeToFD(), LLVMABISizeOfType();
        int main() { LLVMCloneModule(), LLVMWriteBitcodeToFD(), LLVMABISizeOfType(); }]]
        AMDGPU_FIXUP_LINKS_STATICALLY)
    cmake_pop_check_state()
endif()

if(static_libraries AND AMDGPU_FIXUP_LINKS_STATICALLY)
    set(libraries ${static_libraries})
    list(APPEND link_options ${static_options})
elseif(TARGET LLVM AND (NOT has_archives OR AMDGPU_FIXUP_LINK STREQUAL "shared"))
    # Debian's target names a link in llvm-N-dev, through which a .deb would not find libllvmN.
    get_target_property(shared_llvm LLVM LOCATION)
    file(REAL_PATH "${shared_llvm}" shared_llvm)
    set(libraries ${shared_llvm} PkgConfig::AMDGPU_FIXUP_LIBRARIES)
else()
    llvm_map_components_to_libnames(libraries ${components})
    list(APPEND libraries PkgConfig::AMDGPU_FIXUP_LIBRARIES)
    if(has_archives)
        list(APPEND link_options -static-libstdc++ -static-libgcc)
    endif()
endif()
