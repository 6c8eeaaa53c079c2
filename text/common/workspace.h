/* What a bw_text keeps between calls, and the growing memory that text work uses. */
#ifndef BYTEWRIGHT_TEXT_COMMON_WORKSPACE_H
#define BYTEWRIGHT_TEXT_COMMON_WORKSPACE_H

#include "reflect/support.h"

#include <bytewright/sink.h>
#include <bytewright/text.h>

/* Memory from malloc. Start it zeroed, and free `data`. */
typedef struct bw_scratch {
    void *data;
    size_t capacity;
} bw_scratch;

/* Makes room for `size` bytes and keeps the contents. False when there is no memory. */
bool bw_scratch_grow(bw_scratch *scratch, size_t size);

static inline bool bw_scratch_reserve(bw_scratch *scratch, size_t size) {
    return size < scratch->capacity || bw_scratch_grow(scratch, size);
}

enum { BW_KEYS_BUCKETS = 256, BW_RECENT_LABELS = 4096 };

typedef struct bw_text_cache {
    bw_arena arena; /* owns the nodes of the lists below */
    struct bw_converter *converters;
    struct bw_noted *noted;
    struct bw_keys *known_keys[BW_KEYS_BUCKETS];
    const bw_label *recent_labels[BW_RECENT_LABELS]; /* by the hash of the name */
    bw_scratch converted, converted_back, composed;
    bw_sink scalar;
} bw_text_cache;

/* Makes the cache on first use. NULL when there is no memory. */
bw_text_cache *bw_cache_of(bw_text *text);

void bw_converters_close(struct bw_converter *converters);

#endif
