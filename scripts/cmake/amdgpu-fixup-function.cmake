cmake_policy(VERSION 4.4)

# amdgpu_fixup(INPUT file OUTPUT file [OPTIONS option...] [DEPENDS file-or-target...])
#
# Adds a build step that rewrites INPUT into OUTPUT. A relative OUTPUT is in the build folder. A
# relative INPUT or @FILE is in the source folder if it exists there, and else in the build folder.
function(amdgpu_fixup)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "INPUT;OUTPUT" "OPTIONS;DEPENDS")
    if(NOT arg_INPUT OR NOT arg_OUTPUT OR DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR
            "Usage: amdgpu_fixup(INPUT file OUTPUT file [OPTIONS option...] [DEPENDS file...])")
    endif()
    _amdgpu_fixup_locate(input "${arg_INPUT}")
    cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE
        OUTPUT_VARIABLE output)
    if(input STREQUAL output)
        message(FATAL_ERROR "amdgpu_fixup: INPUT and OUTPUT are both ${output}")
    endif()

    set(options "")
    foreach(option IN LISTS arg_OPTIONS)
        if(option MATCHES "^@(.+)")
            _amdgpu_fixup_locate(response_file "${CMAKE_MATCH_1}")
            list(APPEND arg_DEPENDS "${response_file}")
            set(option "@${response_file}")
        endif()
        list(APPEND options "${option}")
    endforeach()

    cmake_path(GET output PARENT_PATH folder)
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
        COMMAND amdgpu-fixup::amdgpu-fixup "${options}" "${input}" -o "${output}"
        DEPENDS "${input}" amdgpu-fixup::amdgpu-fixup ${arg_DEPENDS}
        COMMENT "Fixing up ${arg_OUTPUT}"
        COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

function(_amdgpu_fixup_locate result path)
    if(NOT path MATCHES "^\\$<")
        set(base "${CMAKE_CURRENT_BINARY_DIR}")
        if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${path}")
            set(base "${CMAKE_CURRENT_SOURCE_DIR}")
        endif()
        cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${base}" NORMALIZE)
    endif()
    set(${result} "${path}" PARENT_SCOPE)
endfunction()
