/* A bump allocator over a chain of zeroed blocks. */
#include "support/pool.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define CLANG_ADDRESS_SANITIZER
#endif
#endif

/* The sanitizer sees an overrun only if each allocation is a block of its own. */
#if defined(__SANITIZE_ADDRESS__) || defined(CLANG_ADDRESS_SANITIZER)
enum { BLOCK_SIZE = 0, ROUNDING = 1 };
#else
enum { BLOCK_SIZE = 1 << 18, ROUNDING = 16 };
#endif

enum { ALIGNMENT = 16, FIRST_CAPACITY = 4 };

struct pool_block {
    struct pool_block *next;
    _Alignas(ALIGNMENT) char data[];
};

void *pool_alloc(pool *memory, size_t size) {
    size = size ? (size + ROUNDING - 1) & ~(size_t)(ROUNDING - 1) : ROUNDING;
    if (!memory->next || size > (size_t)(memory->end - memory->next)) {
        const size_t room = size > (size_t)BLOCK_SIZE ? size : BLOCK_SIZE;
        struct pool_block *block = calloc(1, sizeof *block + room);
        if (!block)
            memory->exhausted(memory);
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): that call does not return. */
        block->next = memory->blocks;
        memory->blocks = block;
        memory->next = block->data;
        memory->end = block->data + room;
    }
    memory->next += size;
    return memory->next - size;
}

char *pool_copy(pool *memory, const char *text, size_t size) {
    char *copy = pool_alloc(memory, size + 1);
    return size ? memcpy(copy, text, size) : copy;
}

/* As vsnprintf without its NUL, for a format that has nothing but %s; otherwise SIZE_MAX. Most are
 * such, and the library would spend a fifth of the generator's time on them. */
static size_t join_texts(char *out, size_t room, const char *format, va_list arguments) {
    size_t size = 0;
    for (const char *at = format; *at; at++) {
        if (*at != '%') {
            if (size++ < room)
                out[size - 1] = *at;
            continue;
        }
        const char *text = *++at == 's' ? va_arg(arguments, const char *) : NULL;
        if (!text)
            return SIZE_MAX;
        const size_t length = strlen(text);
        if (size + length < room)
            memcpy(out + size, text, length + 1);
        size += length;
    }
    return size;
}

char *pool_vformat(pool *memory, const char *format, va_list arguments) {
    char brief[256];
    va_list first, again;
    va_copy(first, arguments);
    va_copy(again, arguments);
    size_t size = join_texts(brief, sizeof brief, format, first);
    va_end(first);
    if (size == SIZE_MAX)
        size = (size_t)vsnprintf(brief, sizeof brief, format, arguments);
    char *text = pool_alloc(memory, size + 1);
    if (size < sizeof brief)
        memcpy(text, brief, size);
    else
        (void)vsnprintf(text, size + 1, format, again);
    va_end(again);
    return text;
}

char *pool_format(pool *memory, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = pool_vformat(memory, format, arguments);
    va_end(arguments);
    return text;
}

/* The capacity is not stored: it is the count rounded up to a power of two. */
void *pool_grow(pool *memory, void *items, size_t count, size_t item_size) {
    if (count == 0)
        return pool_alloc(memory, FIRST_CAPACITY * item_size);
    if (count < FIRST_CAPACITY || (count & (count - 1)) != 0)
        return items;
    return memcpy(pool_alloc(memory, 2 * count * item_size), items, count * item_size);
}

void pool_hold(pool *memory, void *held, void (*release)(void *held)) {
    memory->held = held;
    memory->release = release;
}

void pool_release_held(pool *memory) {
    if (memory->held)
        memory->release(memory->held);
    memory->held = NULL;
}

void pool_free(pool *memory) {
    while (memory->blocks) {
        struct pool_block *next = memory->blocks->next;
        free(memory->blocks);
        memory->blocks = next;
    }
    memory->next = memory->end = NULL;
}
