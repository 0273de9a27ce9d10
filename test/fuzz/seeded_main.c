// Stands in for libFuzzer with any compiler: SEED RUNS FILE... mutates each file that many times.
#include "fuzz.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

static constexpr int LARGEST_INPUT = 1 << 16;

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, [[maybe_unused]] size_t limit) {
    if (size)
        data[g_random_int() % size] = g_random_int() % 128;
    return size;
}

// Builds on each mutation that still gives the writer work. Returns how many did.
static unsigned mutate_file(const char *path, unsigned runs) {
    g_autofree char *bytes = nullptr;
    size_t size;
    if (!g_file_get_contents(path, &bytes, &size, nullptr) || size > LARGEST_INPUT) {
        fprintf(stderr, "%s is unreadable or too large\n", path);
        exit(2);
    }
    unsigned spliced = 0;
    for (unsigned i = 0; i < runs; i++) {
        g_autofree uint8_t *data = g_realloc(g_memdup2(bytes, size), LARGEST_INPUT);
        size_t new_size = LLVMFuzzerCustomMutator(data, size, LARGEST_INPUT, g_random_int());
        if (LLVMFuzzerTestOneInput(data, new_size) < 0)
            continue;
        g_free(bytes);
        bytes = (char *)g_steal_pointer(&data);
        size = new_size;
        spliced++;
    }
    return spliced;
}

int main(int count, char **arguments) {
    if (count < 4) {
        fprintf(stderr, "usage: %s SEED RUNS FILE...\n", arguments[0]);
        return 2;
    }
    g_random_set_seed(strtoul(arguments[1], nullptr, 10));
    unsigned spliced = 0;
    for (int i = 3; i < count; i++)
        spliced += mutate_file(arguments[i], strtoul(arguments[2], nullptr, 10));
    printf("%u mutations were spliced\n", spliced);
    return 0;
}
