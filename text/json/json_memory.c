/* An allocator that cannot fail within one call of yajl. */
#include "json_memory.h"

#include "../document/events.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The handle, the stack of states at our greatest depth, and a message. */
enum { FIXED_NEEDS = 32 * 1024 };

typedef union header {
    struct {
        size_t size;
        bool reserved;
    } block;
    max_align_t alignment;
} header;

bool bw_json_memory_prepare(bw_json_memory *memory, size_t token_size) {
    if (memory->used > 0 || token_size > SIZE_MAX / 16)
        return false;
    /* yajl has two buffers for a token, each a power of two that may be reached by doubling. */
    const size_t size = FIXED_NEEDS + 8 * token_size;
    if (size <= memory->size)
        return true;
    char *reserve = realloc(memory->reserve, size);
    if (reserve)
        *memory = (bw_json_memory){reserve, size, 0};
    return reserve != NULL;
}

static void release(void *context, void *pointer) {
    (void)context;
    if (pointer && !((header *)pointer - 1)->block.reserved)
        free((header *)pointer - 1);
}

static void *resize(void *context, void *pointer, size_t size) {
    bw_json_memory *memory = context;
    header *old = pointer ? (header *)pointer - 1 : NULL;
    const size_t total = ((size + BW_NUMBER_SLACK) / sizeof(header) + 2) * sizeof(header);
    header *fresh = memory->used == 0 ? realloc(old, total) : NULL;
    if (!fresh) {
        if (total > memory->size - memory->used)
            return NULL;
        fresh = (header *)(void *)(memory->reserve + memory->used);
        memory->used += total;
        if (old)
            memcpy(fresh + 1, pointer, old->block.size < size ? old->block.size : size);
        release(context, pointer);
    }
    fresh->block.size = size;
    fresh->block.reserved = memory->used > 0;
    return fresh + 1;
}

static void *allocate(void *context, size_t size) {
    return resize(context, NULL, size);
}

yajl_alloc_funcs bw_json_memory_functions(bw_json_memory *memory) {
    return (yajl_alloc_funcs){allocate, resize, release, memory};
}
