/* A hash table from byte strings to indices, in an arena. */
#include "map.h"

#include <string.h>

typedef struct bw_map_entry {
    bw_str key;
    size_t value;
    uint32_t hash; /* never 0 in an entry that is in use */
} bw_map_entry;

uint64_t bw_hash_bytes(uint64_t hash, bw_str bytes) {
    hash += bytes.size * UINT64_C(0xa0761d6478bd642f);
    uint64_t word = 0;
    size_t at = 0;
    for (; bytes.data && bytes.size - at >= sizeof word; at += sizeof word) {
        memcpy(&word, bytes.data + at, sizeof word);
        hash = bw_hash_word(hash, word);
    }
    for (word = 0; bytes.data && at < bytes.size; at++)
        word = word << 8 | (uint8_t)bytes.data[at];
    return bw_hash_word(hash, word);
}

static uint32_t hash_key(const bw_map *map, bw_str key) {
    return (uint32_t)bw_hash_bytes(map->seed, key) | UINT32_C(0x80000000);
}

static bw_map_entry *probe(const bw_map *map, bw_str key, uint32_t hash) {
    for (size_t at = hash;; at++) {
        bw_map_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (entry->hash == 0 || (entry->hash == hash && bw_same_bytes(entry->key, key)))
            return entry;
    }
}

static size_t room_in(size_t capacity) {
    return capacity / 4 * 3;
}

bool bw_map_reserve(bw_map *map, size_t count, bw_arena *arena) {
    bw_map larger = {.count = map->count, .capacity = 8};
    while (room_in(larger.capacity) <= count && larger.capacity < SIZE_MAX / 2)
        larger.capacity *= 2;
    if (larger.capacity <= map->capacity)
        return true;
    larger.entries = bw_arena_items(arena, larger.capacity, sizeof *larger.entries);
    if (!larger.entries)
        return false;
    /* An address varies from run to run, so a file's author cannot pick keys that collide. */
    larger.seed = map->entries ? map->seed : (uintptr_t)larger.entries;
    for (size_t i = 0; map->entries && i < map->capacity; i++) {
        const bw_map_entry *entry = &map->entries[i];
        if (entry->hash != 0)
            *probe(&larger, entry->key, entry->hash) = *entry;
    }
    *map = larger;
    return true;
}

size_t *bw_map_put(bw_map *map, bw_str key, bw_arena *arena) {
    if (map->count >= room_in(map->capacity) && !bw_map_reserve(map, 2 * map->count, arena))
        return NULL;
    const uint32_t hash = hash_key(map, key);
    bw_map_entry *entry = probe(map, key, hash);
    if (entry->hash == 0) {
        *entry = (bw_map_entry){key, BW_NONE, hash};
        map->count++;
    }
    return &entry->value;
}

size_t bw_map_get(const bw_map *map, bw_str key) {
    if (map->count == 0)
        return BW_NONE;
    const bw_map_entry *entry = probe(map, key, hash_key(map, key));
    return entry->hash != 0 ? entry->value : BW_NONE;
}
