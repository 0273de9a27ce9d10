#include "driver/heap.h"

#if SANITIZED
void heap_prepare_ahead(void) {}
#else

#include <jemalloc/jemalloc.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>

// One thread allocates, and memory that is given back would soon be faulted in again.
const char *malloc_conf =
    "narenas:1,dirty_decay_ms:-1,oversize_threshold:0,lg_extent_max_active_fit:12";

// Before 2.76, GLib has a slower allocator of its own for small objects.
[[gnu::constructor(101)]] static void prefer_malloc(void) {
    setenv("G_SLICE", "always-malloc", false);
}

static constexpr size_t HUGE_PAGE = 2 << 20;
static constexpr size_t STEP = HUGE_PAGE;
static constexpr size_t THREAD_STACK = 1 << 18;

// jemalloc's hooks take no context, so this much is global.
static struct {
    extent_hooks_t *usual, hooks;
    void *_Atomic next_step;
    sem_t step_mapped;
} heap;

static void *fault_in_steps([[maybe_unused]] void *data) {
    for (;;) {
        sem_wait(&heap.step_mapped);
        madvise(heap.next_step, STEP, MADV_POPULATE_WRITE);
    }
    return nullptr;
}

static void *map_huge(size_t size, bool *zero, bool *commit) {
    void *memory = heap.usual->alloc(heap.usual, nullptr, size, HUGE_PAGE, zero, commit, 0);
    if (memory)
        madvise(memory, size, MADV_HUGEPAGE);
    return memory;
}

static void *grow([[maybe_unused]] extent_hooks_t *hooks, void *address, size_t size,
                  size_t alignment, bool *zero, bool *commit, unsigned arena) {
    if (address || size < STEP || alignment > HUGE_PAGE)
        return heap.usual->alloc(heap.usual, address, size, alignment, zero, commit, arena);
    void *step = size == STEP ? heap.next_step : nullptr;
    if (step || !heap.next_step) {
        heap.next_step = map_huge(STEP, zero, commit);
        sem_post(&heap.step_mapped);
    }
    return step ? step : map_huge(size, zero, commit);
}

// A table that outgrows its block will never fit there again. True, to jemalloc, is a refusal.
static bool give_back([[maybe_unused]] extent_hooks_t *hooks, void *address, size_t size,
                      size_t offset, size_t length, unsigned arena) {
    return length < STEP ||
           heap.usual->purge_forced(heap.usual, address, size, offset, length, arena);
}

static bool start_thread(void) {
    sigset_t all;
    sigfillset(&all);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_t thread;
    bool started = pthread_attr_setsigmask_np(&attributes, &all) == 0 &&
                   pthread_attr_setstacksize(&attributes, THREAD_STACK) == 0 &&
                   sem_init(&heap.step_mapped, false, 0) == 0 &&
                   pthread_create(&thread, &attributes, fault_in_steps, nullptr) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void heap_prepare_ahead(void) {
    size_t size = sizeof(void *);
    if (heap.usual || mallctl("arena.0.extent_hooks", &heap.usual, &size, nullptr, 0) ||
        !start_thread())
        return;
    heap.hooks = *heap.usual;
    heap.hooks.alloc = grow;
    // Without overcommit, each block that jemalloc decommits would split a mapping.
    heap.hooks.decommit = nullptr;
    heap.hooks.purge_lazy = nullptr;
    heap.hooks.purge_forced = give_back;
    mallctl("arena.0.extent_hooks", nullptr, nullptr, &(extent_hooks_t *){&heap.hooks}, size);
    mallctl("arena.0.retain_grow_limit", nullptr, nullptr, &(size_t){STEP}, sizeof STEP);
    mallctl("arena.0.dirty_decay_ms", nullptr, nullptr, &(ssize_t){0}, sizeof(ssize_t));
}
#endif
