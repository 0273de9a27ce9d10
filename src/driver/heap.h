// How the allocator gets its memory.
#pragma once

// From now on, a thread faults memory in on another core just before it is needed. That pays for a
// large module only. The thread takes no signal and no lock, so the process may still fork.
void heap_prepare_ahead(void);
