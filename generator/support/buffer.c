/* Text that grows by doubling. */
#include "support/buffer.h"

#include <string.h>

void buffer_append(buffer *text, const char *data, size_t size) {
    if (size == 0)
        return;
    if (size >= text->capacity - text->size) {
        text->capacity = 2 * (text->size + size) + 32;
        char *larger = pool_alloc(text->memory, text->capacity);
        text->data = text->size ? memcpy(larger, text->data, text->size) : larger;
    }
    memcpy(text->data + text->size, data, size);
    text->size += size;
    text->data[text->size] = '\0';
}

void buffer_add(buffer *text, const char *string) {
    buffer_append(text, string, strlen(string));
}

void buffer_format(buffer *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_add(text, pool_vformat(text->memory, format, arguments));
    va_end(arguments);
}

const char *buffer_text(const buffer *text) {
    return text->size ? text->data : "";
}
