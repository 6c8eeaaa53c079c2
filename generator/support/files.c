/* Reads sources, and writes outputs through a temporary file. */
#include "support/files.h"

#include "support/buffer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Stops soon after `limit` bytes. Gives 0 or an errno value. */
static int read_up_to(const char *path, size_t limit, buffer *text) {
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return errno;
    char chunk[1 << 16];
    while (text->size <= limit && !feof(stream) && !ferror(stream))
        buffer_append(text, chunk, fread(chunk, 1, sizeof chunk, stream));
    const int failure = ferror(stream) ? errno : 0;
    (void)fclose(stream);
    return failure;
}

const source *file_read(reporter *report, const char *path, location wanted_at) {
    buffer text = {.memory = report->memory};
    const int failure = read_up_to(path, LIMIT_SOURCE_SIZE, &text);
    if (failure) {
        report_error(report, wanted_at, "cannot read %s: %s", path, strerror(failure));
        return NULL;
    }
    if (text.size > LIMIT_SOURCE_SIZE) {
        report_error(report, wanted_at, "%s is larger than the limit of %d MiB", path,
                     LIMIT_SOURCE_SIZE >> 20);
        return NULL;
    }
    source *file = POOL_NEW(report->memory, source);
    *file = (source){path, buffer_text(&text), text.size};
    return file;
}

static bool file_holds(const char *path, const char *text, size_t size) {
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return false;
    char chunk[1 << 16];
    bool same = true;
    while (same && !feof(stream)) {
        const size_t count = fread(chunk, 1, sizeof chunk, stream);
        same = !ferror(stream) && count <= size && memcmp(chunk, text, count) == 0;
        if (same) {
            text += count;
            size -= count;
        }
    }
    (void)fclose(stream);
    return same && size == 0;
}

/* A failure here shows when the file is opened. */
static void make_folders(pool *memory, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        (void)mkdir(pool_copy(memory, path, (size_t)(slash - path)), 0777);
}

/* Gives 0 or an errno value. */
static int write_and_close(FILE *stream, const char *text, size_t size) {
    if (!stream)
        return errno;
    const int failure = fwrite(text, 1, size, stream) == size ? 0 : errno;
    return fclose(stream) == 0 || failure ? failure : errno;
}

static int replace(pool *memory, const char *path, const char *text, size_t size) {
    char *target = realpath(path, NULL);
    if (target)
        path = pool_format(memory, "%s", target);
    free(target);
    const char *temporary = pool_format(memory, "%s.%ld.tmp", path, (long)getpid());
    (void)remove(temporary);
    int failure = write_and_close(fopen(temporary, "wbx"), text, size);
    if (!failure && rename(temporary, path) != 0)
        failure = errno;
    if (failure)
        (void)remove(temporary);
    return failure;
}

/* A device, a pipe or the standard output is written to, and never replaced. */
static bool is_stream(const struct stat *status) {
    struct stat output;
    return !S_ISREG(status->st_mode) ||
           (fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == status->st_dev &&
            output.st_ino == status->st_ino);
}

bool file_write(reporter *report, const char *path, const char *text, size_t size) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    int failure = 0;
    if (!exists)
        make_folders(report->memory, path);
    if (exists && is_stream(&status))
        failure = write_and_close(fopen(path, "ab"), text, size);
    else if (!file_holds(path, text, size))
        failure = replace(report->memory, path, text, size);
    if (failure)
        report_error(report, (location){0}, "cannot write %s: %s", path, strerror(failure));
    return !failure;
}

bool file_is_regular(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

const char *file_identity(pool *memory, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return path;
    return pool_format(memory, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

const char *path_folder(pool *memory, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? pool_copy(memory, path, (size_t)(slash + 1 - path)) : "";
}

const char *path_join(pool *memory, const char *folder, const char *name) {
    const size_t size = strlen(folder);
    return pool_format(memory, "%s%s%s", folder, size && folder[size - 1] != '/' ? "/" : "", name);
}
