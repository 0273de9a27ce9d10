# What other builds get: amdgpu_fixup(), the installed files, and CPack's packages.

add_executable(amdgpu-fixup::amdgpu-fixup ALIAS amdgpu-fixup)
include(${CMAKE_CURRENT_LIST_DIR}/amdgpu-fixup-function.cmake)
# A project that fetches this one wants a fast tool for its build, not files in its own package.
if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
    target_compile_options(amdgpu-fixup-core PRIVATE $<$<CONFIG:>:-O2>)
    return()
endif()

include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})
set_target_properties(amdgpu-fixup PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS amdgpu-fixup EXPORT amdgpu-fixup-targets)
install(FILES man/amdgpu-fixup.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES docs/recipes.md docs/reports.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

function(install_completions shell folder name)
    set(script ${PROJECT_BINARY_DIR}/completions.${shell})
    add_custom_command(OUTPUT ${script} COMMAND amdgpu-fixup --completions=${shell} > ${script}
        DEPENDS amdgpu-fixup VERBATIM)
    add_custom_target(amdgpu-fixup-${shell} ALL DEPENDS ${script})
    install(FILES ${script} DESTINATION ${share}/${folder} RENAME ${name})
endfunction()
install_completions(bash bash-completion/completions amdgpu-fixup)
install_completions(zsh zsh/site-functions _amdgpu-fixup)
install_completions(fish fish/vendor_completions.d amdgpu-fixup.fish)

# find_package looks under share/ even in a project that enables no language.
include(CMakePackageConfigHelpers)
write_basic_package_version_file(amdgpu-fixup-config-version.cmake
    COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(EXPORT amdgpu-fixup-targets NAMESPACE amdgpu-fixup:: DESTINATION ${share}/cmake/amdgpu-fixup)
install(FILES
    ${CMAKE_CURRENT_LIST_DIR}/amdgpu-fixup-config.cmake
    ${CMAKE_CURRENT_LIST_DIR}/amdgpu-fixup-function.cmake
    ${PROJECT_BINARY_DIR}/amdgpu-fixup-config-version.cmake
    DESTINATION ${share}/cmake/amdgpu-fixup)

# A build writes the dialect of one LLVM, so the packages carry its version in their names.
set(llvm llvm${LLVM_VERSION_MAJOR})
set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME amdgpu-fixup-${PROJECT_VERSION}-${llvm}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "amdgpu-fixup maintainers <maintainers@example.invalid>"
    CACHE STRING "The Maintainer field of the .deb")
set(CPACK_PACKAGE_DESCRIPTION "Reads LLVM IR for AMD GPUs as text or bitcode, mends the faults that front ends
leave in it, and reports the rest. This build writes the IR of LLVM ${LLVM_VERSION_MAJOR}.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian-layout.cmake)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RELEASE 1+${llvm})
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS diffutils)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS llvm-${LLVM_VERSION_MAJOR})
include(CPack)
