/* An fsync to preload, which fails as $FAULT says: the last step before a file is replaced. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

int fsync(int descriptor);

int fsync(int descriptor) {
    (void)descriptor;
    const char *fault = getenv("FAULT");
    if (fault && strcmp(fault, "full") != 0)
        raise(strcmp(fault, "kill") == 0 ? SIGKILL : SIGTERM);
    errno = ENOSPC;
    return -1;
}
