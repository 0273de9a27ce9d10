// Hints to the allocator. A sanitized build has the sanitizer's allocator, and takes none.
#pragma once

// Large modules spend a fifth of their time on page faults without this.
void use_huge_pages(void);

// Call in both processes after a fork. Filling the gaps in shared pages would copy most of them.
void leave_shared_pages(void);
