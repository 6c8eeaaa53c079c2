/* An entry is a shared library with its whole key appended, under the key's hash. So neither a
 * collision nor a file that was cut short is ever loaded. Entries appear by rename, which makes
 * parallel runs safe without a lock. */
#include "cache.h"
#include "command.h"

#include "support/files.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { KEEP_SECONDS = 30 * 24 * 60 * 60, OPEN_FOLDERS = 8 };

static const char *absolute_variable(const char *name) {
    const char *value = getenv(name);
    return value && value[0] == '/' ? value : NULL;
}

static void make_private_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    mkdir(path, S_IRWXU);
}

static const char *private_folder(pool *memory) {
    const char *base = absolute_variable("XDG_CACHE_HOME"), *home = absolute_variable("HOME");
    if (!base && !home)
        return NULL;
    char *folder =
        pool_format(memory, base ? "%s/bytewright" : "%s/.cache/bytewright", base ? base : home);
    struct stat status;
    if (stat(folder, &status) != 0)
        make_private_folders(folder);
    if (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode))
        return NULL;
    if (status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH)))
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

static bool ends_with_key(pool *memory, const char *path, bw_bytes key) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    void *tail = pool_alloc(memory, key.size);
    const bool same = fseeko(file, -(off_t)key.size, SEEK_END) == 0 &&
                      fread(tail, key.size, 1, file) == 1 && memcmp(tail, key.data, key.size) == 0;
    fclose(file);
    return same;
}

cache_entry cache_find(pool *memory, bw_bytes key) {
    cache_entry entry = {.key = key, .folder = private_folder(memory)};
    if (entry.folder) {
        entry.path = pool_format(memory, "%s/%016" PRIx64 ".so", entry.folder, hash_of(key));
        entry.present = ends_with_key(memory, entry.path, key);
    }
    return entry;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void remove_tree(const char *path) {
    nftw(path, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

/* Every edit of a schema leaves an entry behind, and a kill leaves a workspace. The folder may be a
 * link to one with other files, so only names like ours are taken. */
static void remove_old_entries(pool *memory, const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *item; (item = readdir(listing));) {
        const char *name = item->d_name, *path = path_join(memory, folder, name);
        const bool ours = strncmp(name, "bytewright-", strlen("bytewright-")) == 0 ||
                          strcmp(name + strspn(name, "0123456789abcdef"), ".so") == 0;
        struct stat status;
        if (ours && lstat(path, &status) == 0 && time(NULL) - status.st_mtime > KEEP_SECONDS)
            remove_tree(path);
    }
    closedir(listing);
}

static const char *new_folder_in(pool *memory, const char *parent) {
    return mkdtemp(pool_format(memory, "%s/bytewright-XXXXXX", parent));
}

const char *cache_workspace(pool *memory, const cache_entry *entry) {
    const char *folder = NULL, *temporary = absolute_variable("TMPDIR");
    if (entry->folder) {
        remove_old_entries(memory, entry->folder);
        folder = new_folder_in(memory, entry->folder);
    }
    if (!folder)
        folder = new_folder_in(memory, temporary ? temporary : P_tmpdir);
    if (!folder)
        fail("cannot make a folder to compile the schema in: %s", strerror(errno));
    return folder;
}

const char *cache_store(const cache_entry *entry, const char *library) {
    FILE *file = entry->path ? fopen(library, "ab") : NULL;
    if (!file)
        return library;
    const bool whole = fwrite(entry->key.data, entry->key.size, 1, file) == 1 &&
                       fflush(file) == 0 && fchmod(fileno(file), S_IRWXU) == 0 &&
                       fsync(fileno(file)) == 0;
    fclose(file);
    return whole && rename(library, entry->path) == 0 ? entry->path : library;
}
