/* The user's private store of compiled schemas. */
#ifndef TOOL_LIBRARY_CACHE_H
#define TOOL_LIBRARY_CACHE_H

#include <bytewright/bytewright.h>

typedef struct cache_entry {
    bw_bytes key;
    const char *folder, *path; /* NULL when there is no cache that can be trusted */
    bool present;
} cache_entry;

cache_entry cache_find(bw_arena *memory, bw_bytes key);

/* Makes a private folder to build an entry in. Gives 0 or an errno value. */
int cache_workspace(bw_arena *memory, const cache_entry *entry, const char **folder);

/* Moves a library from the workspace into the cache, if it can. */
void cache_store(bw_arena *memory, const cache_entry *entry, const char *library);

#endif
