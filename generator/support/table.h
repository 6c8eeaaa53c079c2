/* A hash table from strings to pointers. It starts zeroed, and does not copy its keys. */
#ifndef GENERATOR_TABLE_H
#define GENERATOR_TABLE_H

#include "support/pool.h"

typedef struct table {
    struct table_entry *entries;
    size_t count, capacity;
} table;

/* The key's value, or NULL. */
void *table_get(const table *map, const char *key);

/* Sets the key's value, which is not NULL. */
void table_put(pool *memory, table *map, const char *key, void *value);

#endif
