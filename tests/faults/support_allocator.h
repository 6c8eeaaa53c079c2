/* Takes the place of malloc, for the C library and the libraries that we use too, so that one
 * chosen allocation can fail. It needs glibc. */
#ifndef TESTS_FAULTS_SUPPORT_ALLOCATOR_H
#define TESTS_FAULTS_SUPPORT_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>

/* Makes the allocation of that number fail, counting from 1. */
void fail_allocation(size_t number);

/* Lets all succeed again, and says whether the chosen one was reached. */
bool allocation_failed(void);

#endif
