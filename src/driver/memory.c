#include "driver/memory.h"

#if SANITIZED
void use_huge_pages(void) {}
void leave_shared_pages(void) {}
#else
#include <mimalloc.h>

void use_huge_pages(void) { mi_option_enable(mi_option_large_os_pages); }
void leave_shared_pages(void) { mi_heap_set_default(mi_heap_new()); }
#endif
