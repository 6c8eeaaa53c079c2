/* Has the system's compiler make a shared library, and loads that. */
#include "compile/scratch.h"
#include "compile/units.h"
#include "compiler.h"
#include "library_cache.h"
#include "os.h"

#include <errno.h>
#include <string.h>

/* Everything that the compiled code depends on. */
static bw_bytes key_of(bw_arena *memory, const unit_list *units) {
    const char *head = os_platform();
    size_t size = strlen(head) + 1, room = size;
    for (size_t i = 0; i < units->count; i++)
        room += units->items[i].size + 1;
    char *key = memcpy(scratch_alloc(memory, room), head, size);
    for (size_t i = 0; i < units->count; size += units->items[i++].size + 1)
        memcpy(key + size, units->items[i].data, units->items[i].size);
    return bw_bytes_from(key, size);
}

static const char *open_library(const code_job *job, const char *path) {
    /* As the loaders of glibc, musl and macOS say it: before the name, or after it. */
    static const char *const before[] = {"undefined symbol: ", "flat namespace '_"};
    const char *cause = NULL;
    for (size_t i = 0; i < job->symbols.count && !cause; i++)
        job->addresses[i] = os_load(path, job->symbols.items[i], &cause);
    if (!cause)
        return NULL;
    for (size_t i = 0; i < sizeof before / sizeof *before; i++) {
        const char *name = strstr(cause, before[i]);
        name = name ? name + strlen(before[i]) : NULL;
        if (name)
            return missing_function(job, (bw_str){name, strcspn(name, "', ")});
    }
    const char *end = strstr(cause, ": symbol not found"), *name = end;
    while (name && name > cause && name[-1] != ' ')
        name--;
    return end ? missing_function(job, (bw_str){name, (size_t)(end - name)})
               : scratch_format(job->memory, "cannot load the compiled schema: %s", cause);
}

static bool write_file(const char *path, bw_str text) {
    FILE *stream = fopen(path, "wb");
    const bool written = stream && fwrite(text.data, 1, text.size, stream) == text.size;
    return stream && fclose(stream) == 0 && written;
}

static const char *build(const code_job *job, const unit_list *units, const char *folder,
                         const char *library) {
    const char **sources = scratch_alloc(job->memory, units->count * sizeof *sources);
    for (size_t i = 0; i < units->count; i++) {
        sources[i] = scratch_format(job->memory, "%s/%zu.c", folder, i);
        if (!write_file(sources[i], units->items[i]))
            return scratch_format(job->memory, "cannot write %s: %s", sources[i],
                                  os_describe(errno));
    }
    return compile_library(job->memory, &(word_list){sources, units->count}, library);
}

/* Only a library that has loaded enters the cache, and an entry that does not load is made anew. */
const char *code_load(const code_job *job) {
    bw_arena *memory = job->memory;
    unit_list units;
    const char *problem = units_of(job, NULL, &units);
    if (problem)
        return problem;
    const cache_entry entry = cache_find(memory, key_of(memory, &units));
    if (entry.present && !open_library(job, entry.path))
        return NULL;
    const char *folder = NULL;
    const int cause = cache_workspace(memory, &entry, &folder);
    if (cause)
        return scratch_format(memory, "cannot make a folder to compile the schema in: %s",
                              os_describe(cause));
    const char *library = scratch_format(memory, "%s/schema.so", folder);
    problem = build(job, &units, folder, library);
    problem = problem ? problem : open_library(job, library);
    if (!problem)
        cache_store(memory, &entry, library);
    os_remove_tree(folder);
    return problem;
}
