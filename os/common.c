/* What is the same on every system. */
#include "os.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char *os_describe(int cause) {
    switch (cause) {
    case OS_CHANGED: return "another program changed it meanwhile; run the command again";
    case OS_IN_USE: return "another program has it open; close it there, and run the command again";
    case OS_BAD_NAME: return "Windows allows no such name";
    default: return strerror(cause);
    }
}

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

char *os_join(const char *start, size_t size, const char *end) {
    const size_t whole = size + strlen(end) + 1;
    char *joined = malloc(whole);
    if (joined)
        (void)snprintf(joined, whole, "%.*s%s", (int)size, start, end);
    return joined;
}

char *os_beside_program(const char *name) {
    errno = 0;
    char *program = os_own_path();
    char *path = program ? os_join(program, (size_t)(os_file_name(program) - program), name) : NULL;
    free(program);
    return path;
}
