/* What is the same on every system. */
#include "os.h"

#include <errno.h>
#include <stdlib.h>

int os_read_file(const char *path, size_t limit, char **text, size_t *size) {
    FILE *stream = NULL;
    *text = malloc(limit + 1);
    int cause = *text ? os_open(path, &stream) : ENOMEM;
    if (cause)
        return cause;
    *size = fread(*text, 1, limit + 1, stream);
    cause = ferror(stream) ? errno : 0;
    (void)fclose(stream);
    return cause;
}
