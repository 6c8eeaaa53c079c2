/* An entry is a shared library with its hash and its whole key appended, under the key's hash. So
 * neither a collision nor a damaged file is ever loaded. Entries appear by rename, which makes
 * parallel runs safe without a lock. */
#include "library_cache.h"
#include "command.h"
#include "compile/scratch.h"
#include "os.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { KEEP_SECONDS = 30 * 24 * 60 * 60, LARGEST_ENTRY = 256 << 20 };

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

/* Empty when it cannot be read. The caller frees it. */
static bw_bytes contents_of(const char *path) {
    const uint64_t expected = os_examine(path).size;
    char *data = NULL;
    size_t size = 0;
    if (expected > LARGEST_ENTRY || os_read_file(path, (size_t)expected, &data, &size) != 0)
        size = 0;
    return bw_bytes_from(data, size);
}

/* What follows the library in its entry. */
static bw_bytes seal_of(bw_arena *memory, bw_bytes library, bw_bytes key) {
    const uint64_t hash = hash_of(library);
    uint8_t *seal = memcpy(scratch_alloc(memory, sizeof hash + key.size), &hash, sizeof hash);
    memcpy(seal + sizeof hash, key.data, key.size);
    return bw_bytes_from(seal, sizeof hash + key.size);
}

static bool is_sealed(bw_arena *memory, const char *path, bw_bytes key) {
    const bw_bytes entry = contents_of(path);
    bool sealed = entry.size > sizeof(uint64_t) + key.size;
    if (sealed) {
        const size_t size = entry.size - sizeof(uint64_t) - key.size;
        const bw_bytes seal = seal_of(memory, bw_bytes_from(entry.data, size), key);
        sealed = memcmp(entry.data + size, seal.data, seal.size) == 0;
    }
    free((void *)entry.data);
    return sealed;
}

cache_entry cache_find(bw_arena *memory, bw_bytes key) {
    cache_entry entry = {.key = key, .folder = private_folder(memory)};
    if (entry.folder) {
        entry.path = scratch_format(memory, "%s/%016" PRIx64 ".so", entry.folder, hash_of(key));
        entry.present = is_sealed(memory, entry.path, key);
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

int cache_workspace(bw_arena *memory, const cache_entry *entry, const char **folder) {
    const char *const parents[] = {entry->folder, os_temporary_folder()};
    if (entry->folder)
        os_list_folder(entry->folder, remove_if_old, &(cache_sweep){memory, entry->folder});
    int cause = 0;
    for (size_t i = entry->folder ? 0 : 1; i < sizeof parents / sizeof *parents; i++) {
        char *pattern = scratch_format(memory, "%s/bytewright-XXXXXX", parents[i]);
        *folder = pattern;
        cause = os_make_unique_folder(pattern);
        if (!cause)
            break;
    }
    return cause;
}

void cache_store(bw_arena *memory, const cache_entry *entry, const char *library) {
    const bw_bytes code = contents_of(library), seal = seal_of(memory, code, entry->key);
    if (entry->path && code.size)
        os_append_and_move(library, seal.data, seal.size, entry->path);
    free((void *)code.data);
}
