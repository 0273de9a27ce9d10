include("${CMAKE_CURRENT_LIST_DIR}/amdgpu-fixup-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/amdgpu-fixup-function.cmake")
