/* Text that grows, in a pool. Start one as `buffer text = {.memory = memory}`. */
#ifndef GENERATOR_BUFFER_H
#define GENERATOR_BUFFER_H

#include "support/pool.h"

typedef struct buffer {
    pool *memory;
    char *data;
    size_t size, capacity;
} buffer;

void buffer_append(buffer *text, const char *data, size_t size);
void buffer_add(buffer *text, const char *string);
void buffer_format(buffer *text, const char *format, ...) PRINTF_LIKE(2, 3);

/* The text so far, with a NUL after it; never NULL. */
const char *buffer_text(const buffer *text);

#endif
