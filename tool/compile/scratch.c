/* Allocations that do not fail. */
#include "scratch.h"
#include "command.h"

#include <stdarg.h>
#include <stdlib.h>

void *scratch_alloc(bw_arena *memory, size_t size) {
    void *block = bw_arena_alloc(memory, size);
    if (!block)
        exit((int)fail("out of memory"));
    return block;
}

char *scratch_format(bw_arena *memory, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = scratch_alloc(memory, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
