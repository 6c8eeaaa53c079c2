/* What the files for POSIX systems share. */
#ifndef OS_POSIX_H
#define OS_POSIX_H

#include "os.h"

/* Removes the file that is being written, if any. Safe in a signal handler. */
void posix_abandon_output(void);

#endif
