/* What the files for POSIX systems share. */
#ifndef OS_POSIX_H
#define OS_POSIX_H

#include "os.h"

/* The first `size` bytes of `start`, and then `end`. NULL when there is no memory. */
char *posix_join(const char *start, size_t size, const char *end);

/* Removes the file that is being written, if any. Safe in a signal handler. */
void posix_abandon_output(void);

#endif
