/* A hash table from byte strings to indices, in an arena. Start a bw_map as `{0}`. It refers to
 * its keys and does not copy them. */
#ifndef RUNTIME_REFLECT_MAP_H
#define RUNTIME_REFLECT_MAP_H

#include "support.h"

/* A key's value, which starts as BW_NONE and moves at the next call. NULL without memory. */
size_t *bw_map_put(bw_map *map, bw_str key, bw_arena *arena);

/* Makes room for this many keys in all, which saves growing in steps. False without memory. */
bool bw_map_reserve(bw_map *map, size_t count, bw_arena *arena);

/* A key's value, or BW_NONE. */
size_t bw_map_get(const bw_map *map, bw_str key);

static inline uint64_t bw_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    hash = (hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return hash ^ hash >> 32;
}

uint64_t bw_hash_bytes(uint64_t hash, bw_str bytes);

#endif
