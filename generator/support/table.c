/* Open addressing with FNV-1a hashes. */
#include "support/table.h"

#include <stdint.h>
#include <string.h>

struct table_entry {
    const char *key;
    void *value;
};

static struct table_entry *find(const table *map, const char *key) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (const char *at = key; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001b3U;
    for (size_t at = (size_t)(hash ^ hash >> 32);; at++) {
        struct table_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key || strcmp(entry->key, key) == 0)
            return entry;
    }
}

void *table_get(const table *map, const char *key) {
    return map->count ? find(map, key)->value : NULL;
}

void table_put(pool *memory, table *map, const char *key, void *value) {
    if (2 * map->count >= map->capacity) {
        const table old = *map;
        map->capacity = old.capacity ? 2 * old.capacity : 8;
        map->entries = pool_alloc(memory, map->capacity * sizeof *map->entries);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].key)
                *find(map, old.entries[i].key) = old.entries[i];
    }
    struct table_entry *entry = find(map, key);
    map->count += entry->key == NULL;
    *entry = (struct table_entry){key, value};
}
