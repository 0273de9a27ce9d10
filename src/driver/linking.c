// What the libraries take from this program at link time.
// NOLINTBEGIN(misc-use-internal-linkage): nothing in the source refers to these

// For jemalloc: there is one thread, and memory that is given back would soon be faulted in again.
const char *malloc_conf =
    "narenas:1,dirty_decay_ms:-1,oversize_threshold:0,lg_extent_max_active_fit:12";

struct line_and_column {
    unsigned line, column;
};

// LLVM 22's parser looks up the place of every instruction, for a map that only editors ask for.
// That is slow, and quadratic in the length of a line. Its diagnostics do not come through here.
struct line_and_column skip_line_lookup(void) __asm__("__wrap_" LINE_LOOKUP_SYMBOL);
struct line_and_column skip_line_lookup(void) { return (struct line_and_column){1, 1}; }
// NOLINTEND(misc-use-internal-linkage)
