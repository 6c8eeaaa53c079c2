/* Replaces a file in one step. Unlike the programs' own output, it keeps no state and handles no
 * signals, so any thread may call it. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for realpath and fsync */
#endif

#include <bytewright/file.h>

#if BW_HAS_SYSTEM
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct bw_replaced {
    const char *path;
    char *resolved;
    bool exists;
    struct stat facts;
} bw_replaced;

#ifdef _WIN32
#include <io.h>

#define BW_PATH_SEPARATORS "/\\:"

/* As in <windows.h>, whose macros the rest of the runtime could not live with. */
__declspec(dllimport) int __stdcall MoveFileExA(const char *, const char *, unsigned long);

static bool examine_replaced(bw_replaced *old) {
    return _access(old->path, 2) == 0 || errno == ENOENT;
}

static FILE *create_replacement(const bw_replaced *old, const char *name) {
    (void)old;
    const int descriptor =
        _open(name, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (descriptor >= 0 && !stream) {
        (void)_close(descriptor);
        (void)remove(name);
    }
    return stream;
}

static bool reaches_disk(FILE *stream) {
    return _commit(_fileno(stream)) == 0;
}

static bool take_place(char *name, const char *path) {
    enum { REPLACE_EXISTING = 1, WRITE_THROUGH = 8 };
    errno = EACCES;
    return MoveFileExA(name, path, REPLACE_EXISTING | WRITE_THROUGH) != 0;
}
#else
#include "file_access.h"

#define BW_PATH_SEPARATORS "/"

static bool examine_replaced(bw_replaced *old) {
    if (lstat(old->path, &old->facts) != 0)
        return errno == ENOENT;
    old->exists = true;
    old->resolved = realpath(old->path, NULL);
    if (!old->resolved || stat(old->resolved, &old->facts) != 0)
        return false;
    old->path = old->resolved;
    errno = S_ISDIR(old->facts.st_mode) ? EISDIR : ENOTSUP;
    return S_ISREG(old->facts.st_mode) && faccessat(AT_FDCWD, old->path, W_OK, AT_EACCESS) == 0;
}

static FILE *create_replacement(const bw_replaced *old, const char *name) {
    const int descriptor =
        open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old->exists ? 0600 : 0666);
    if (descriptor < 0)
        return NULL;
    bool narrowed = false;
    FILE *stream = !old->exists || bw_copy_access(old->path, &old->facts, descriptor, &narrowed)
                       ? fdopen(descriptor, "wb")
                       : NULL;
    if (!stream) {
        const int cause = errno;
        (void)close(descriptor);
        (void)remove(name);
        errno = cause;
    }
    return stream;
}

static bool reaches_disk(FILE *stream) {
    return fsync(fileno(stream)) == 0;
}

/* Cuts `name` down to its folder. Not every folder can be synced, so that part cannot fail. */
static bool take_place(char *name, const char *path) {
    if (rename(name, path) != 0)
        return false;
    strrchr(name, '.')[1] = '\0';
    const int folder = open(name, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        (void)fsync(folder);
        (void)close(folder);
    }
    return true;
}
#endif

enum { BW_TEMPORARY_ROOM = 32, BW_TEMPORARY_NAMES = 10000 };

/* A file in the same folder, under a name that no other save has. */
static FILE *open_beside(const bw_replaced *old, char *name) {
    size_t folder = strlen(old->path);
    while (folder > 0 && !strchr(BW_PATH_SEPARATORS, old->path[folder - 1]))
        folder--;
    memcpy(name, old->path, folder);
    FILE *stream = NULL;
    errno = EEXIST;
    for (int i = 0; i < BW_TEMPORARY_NAMES && !stream && errno == EEXIST; i++) {
        (void)snprintf(name + folder, BW_TEMPORARY_ROOM, ".bytewright-%d", i);
        stream = create_replacement(old, name);
    }
    return stream;
}

/* Gives 0 or an errno value. */
static int replace_with(const bw_replaced *old, char *name, bw_bytes bytes) {
    FILE *stream = open_beside(old, name);
    if (!stream)
        return errno;
    errno = EIO;
    const bool written = (!bytes.size || fwrite(bytes.data, bytes.size, 1, stream) == 1) &&
                         fflush(stream) == 0 && reaches_disk(stream);
    int cause = written ? 0 : errno;
    if (fclose(stream) != 0 && !cause)
        cause = errno;
    if (!cause && !take_place(name, old->path))
        cause = errno;
    if (cause)
        (void)remove(name);
    return cause;
}

bw_status bw_save_bytes(bw_bytes bytes, const char *path, bw_error *error) {
    bw_replaced old = {.path = path};
    int cause = examine_replaced(&old) ? 0 : errno;
    char *name = cause ? NULL : malloc(strlen(old.path) + BW_TEMPORARY_ROOM);
    if (!cause)
        cause = name ? replace_with(&old, name, bytes) : ENOMEM;
    free(name);
    free(old.resolved);
    return cause ? bw_error_set(error, cause == ENOMEM ? BW_ERROR_MEMORY : BW_ERROR_IO,
                                "cannot write %s: %s", path, strerror(cause))
                 : BW_OK;
}
#endif
