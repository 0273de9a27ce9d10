// What LLVM's archives take from this program at link time.
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(misc-use-internal-linkage): nothing in the source refers to these
struct line_and_column {
    unsigned line, column;
};

// LLVM 22's parser looks up the place of every instruction, for a map that only editors ask for.
// That is slow, and quadratic in the length of a line. Its diagnostics do not come through here.
struct line_and_column skip_line_lookup(void) __asm__("__wrap_" LINE_LOOKUP_SYMBOL);
struct line_and_column skip_line_lookup(void) { return (struct line_and_column){1, 1}; }

// LLVM's lexer compares a word with every keyword of its length, and nearly all differ at an end.
int quick_bcmp(const char *a, const char *b, size_t size) __asm__("__wrap_bcmp");
int quick_bcmp(const char *a, const char *b, size_t size) {
    return size && (*a != *b || a[size - 1] != b[size - 1]) ? 1 : memcmp(a, b, size);
}

// LLVM asks for an alignment with every name and table, which takes jemalloc off its fast path.
void *real_aligned_alloc(size_t alignment, size_t size) __asm__("__real_aligned_alloc");
void *quick_aligned_alloc(size_t alignment, size_t size) __asm__("__wrap_aligned_alloc");
void *quick_aligned_alloc(size_t alignment, size_t size) {
    return alignment <= alignof(max_align_t) && size >= alignment
               ? malloc(size)
               : real_aligned_alloc(alignment, size);
}
// NOLINTEND(misc-use-internal-linkage)
