# To fuzz the text scanner and writer:
#   CC=clang-22 CXX=clang++-22 cmake -B build/fuzz -DAMDGPU_FIXUP_{SANITIZE,LIBFUZZER}=ON
#   cmake --build build/fuzz --target amdgpu-fixup-text-fuzzer
#   ASAN_OPTIONS=detect_leaks=0 build/fuzz/test/fuzz/amdgpu-fixup-text-fuzzer NEW-FOLDER test/text
# A module on which LLVM crashes is not freed, hence no leak detection.
option(AMDGPU_FIXUP_LIBFUZZER "Link the fuzz target with libFuzzer, which needs clang" OFF)

add_executable(amdgpu-fixup-text-fuzzer EXCLUDE_FROM_ALL text_target.c text_mutator.c)
target_link_libraries(amdgpu-fixup-text-fuzzer PRIVATE amdgpu-fixup-core)
if(AMDGPU_FIXUP_LIBFUZZER)
    target_compile_options(amdgpu-fixup-core PRIVATE -fsanitize=fuzzer-no-link)
    target_link_options(amdgpu-fixup-text-fuzzer PRIVATE -fsanitize=fuzzer)
else()
    target_sources(amdgpu-fixup-text-fuzzer PRIVATE seeded_main.c)
endif()
