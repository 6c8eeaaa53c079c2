/* Allocations that do not fail. */
#include "scratch.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void scratch_give_up(void) {
    fputs("bytewright: error: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void *scratch_alloc(bw_arena *memory, size_t size) {
    void *block = bw_arena_alloc(memory, size);
    if (!block)
        scratch_give_up();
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
