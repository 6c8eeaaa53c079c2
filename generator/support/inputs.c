/* Asks the caller for files, and joins their paths. */
#include "support/inputs.h"

#include <errno.h>
#include <string.h>

static int ask(const bw_gen_options *from, bw_gen_question question, bw_gen_source *file) {
    for (size_t i = 0; i < from->source_count; i++) {
        if (strcmp(from->sources[i].path, file->path) == 0) {
            *file = from->sources[i];
            return 0;
        }
    }
    return from->import ? from->import(from->user, question, file) : ENOENT;
}

const source *source_read(reporter *report, const bw_gen_options *from, const char *path,
                          location wanted_at) {
    bw_gen_source given = {.path = path};
    const int failure = ask(from, BW_GEN_READ, &given);
    if (failure) {
        report_error(report, wanted_at, "cannot read %s: %s", path, strerror(failure));
        return NULL;
    }
    if (given.size > BW_GEN_MAX_SOURCE) {
        report_error(report, wanted_at, "%s is larger than the limit of %zu MiB", path,
                     BW_GEN_MAX_SOURCE >> 20);
        return NULL;
    }
    source *file = POOL_NEW(report->memory, source);
    *file = (source){pool_copy(report->memory, path, strlen(path)),
                     pool_copy(report->memory, given.text, given.size), given.size};
    return file;
}

const char *source_find(pool *memory, const bw_gen_options *from, const char *path) {
    bw_gen_source given = {.path = path};
    if (ask(from, BW_GEN_FIND, &given) != 0)
        return NULL;
    return given.identity ? pool_copy(memory, given.identity, strlen(given.identity)) : path;
}

const char *source_identity(pool *memory, const bw_gen_options *from, const char *path) {
    const char *identity = source_find(memory, from, path);
    return identity ? identity : path;
}

const char *path_folder(pool *memory, const char *path) {
    size_t size = strlen(path);
    while (size > 0 && !strchr(SEPARATORS, path[size - 1]))
        size--;
    return pool_copy(memory, path, size);
}

const char *path_join(pool *memory, const char *folder, const char *name) {
    const size_t size = strlen(folder);
    return pool_format(memory, "%s%s%s", folder,
                       size && !strchr(SEPARATORS, folder[size - 1]) ? "/" : "", name);
}
