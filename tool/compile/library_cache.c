/* An entry is a shared library with its whole key appended, under the key's hash. So neither a
 * collision nor a file that was cut short is ever loaded. Entries appear by rename, which makes
 * parallel runs safe without a lock. */
#include "library_cache.h"
#include "command.h"
#include "os.h"
#include "scratch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { KEEP_SECONDS = 30 * 24 * 60 * 60 };

static const char *private_folder(bw_arena *memory) {
    char *given = os_cache_folder();
    if (!given)
        return NULL;
    const char *folder = scratch_format(memory, "%s", given);
    free(given);
    if (os_examine(folder).kind == OS_MISSING)
        os_make_folders(scratch_format(memory, "%s/", folder), true);
    const os_facts facts = os_examine(folder);
    if (facts.kind != OS_FOLDER)
        return NULL;
    if (facts.is_private)
        return folder;
    note("note: not using the cache %s, because another user can write to it", folder);
    return NULL;
}

/* FNV-1a. */
static uint64_t hash_of(bw_bytes key) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < key.size; i++)
        hash = (hash ^ key.data[i]) * 0x100000001b3;
    return hash;
}

static bool ends_with_key(bw_arena *memory, const char *path, bw_bytes key) {
    FILE *file = NULL;
    if (os_open(path, &file) != 0)
        return false;
    void *tail = scratch_alloc(memory, key.size);
    const bool same = fseek(file, -(long)key.size, SEEK_END) == 0 &&
                      fread(tail, key.size, 1, file) == 1 && memcmp(tail, key.data, key.size) == 0;
    fclose(file);
    return same;
}

cache_entry cache_find(bw_arena *memory, bw_bytes key) {
    cache_entry entry = {.key = key, .folder = private_folder(memory)};
    if (entry.folder) {
        entry.path = scratch_format(memory, "%s/%016" PRIx64 ".so", entry.folder, hash_of(key));
        entry.present = ends_with_key(memory, entry.path, key);
    }
    return entry;
}

typedef struct cache_sweep {
    bw_arena *memory;
    const char *folder;
} cache_sweep;

/* Every edit of a schema leaves an entry behind, and a kill leaves a workspace. The folder may be a
 * link to one with other files, so only names like ours are taken. */
static void remove_if_old(void *user, const char *name) {
    const cache_sweep *in = user;
    const char *path = scratch_format(in->memory, "%s/%s", in->folder, name);
    const bool ours = strncmp(name, "bytewright-", strlen("bytewright-")) == 0 ||
                      strcmp(name + strspn(name, "0123456789abcdef"), ".so") == 0;
    if (ours && os_examine(path).age > KEEP_SECONDS)
        os_remove_tree(path);
}

const char *cache_workspace(bw_arena *memory, const cache_entry *entry) {
    const char *const parents[] = {entry->folder, os_temporary_folder()};
    if (entry->folder)
        os_list_folder(entry->folder, remove_if_old, &(cache_sweep){memory, entry->folder});
    int cause = 0;
    for (size_t i = entry->folder ? 0 : 1; i < sizeof parents / sizeof *parents; i++) {
        char *folder = scratch_format(memory, "%s/bytewright-XXXXXX", parents[i]);
        cause = os_make_unique_folder(folder);
        if (!cause)
            return folder;
    }
    fail("cannot make a folder to compile the schema in: %s", os_describe(cause));
    return NULL;
}

const char *cache_store(const cache_entry *entry, const char *library) {
    const bool stored = entry->path && os_append_and_move(library, entry->key.data, entry->key.size,
                                                          entry->path) == 0;
    return stored ? entry->path : library;
}
