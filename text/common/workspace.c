/* The life of a bw_text's cache. */
#include "workspace.h"

#include <stdlib.h>

bool bw_scratch_grow(bw_scratch *scratch, size_t size) {
    const size_t capacity = size + size / 2 + 256;
    void *data = size < SIZE_MAX / 2 ? realloc(scratch->data, capacity) : NULL;
    if (data)
        *scratch = (bw_scratch){data, capacity};
    return data != NULL;
}

bw_text_cache *bw_cache_of(bw_text *text) {
    if (!text->cache)
        text->cache = calloc(1, sizeof *text->cache);
    return text->cache;
}

void bw_text_free(bw_text *text) {
    bw_text_cache *cache = text->cache;
    if (!cache)
        return;
    bw_converters_close(cache->converters);
    bw_arena_free(&cache->arena);
    free(cache->converted.data);
    free(cache->converted_back.data);
    free(cache->composed.data);
    (void)bw_sink_close(&cache->scalar, NULL);
    free(cache);
    text->cache = NULL;
}
