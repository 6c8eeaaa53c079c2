/* Generates a schema's C, has it compiled into a shared library, and loads that. */
#include "compile.h"
#include "compiler.h"
#include "library_cache.h"
#include "os.h"
#include "progress.h"
#include "registry.h"
#include "scratch.h"

#include <string.h>

static const struct {
    const char *symbol; /* after the schema's id */
    const char *unused; /* the ending of the generated files that it can do without */
} parts[] = {[PART_FORMAT] = {"_format", "_trace.c"}, [PART_TRACE] = {"_trace", "_print.c"}};

outcome user_schema_load(user_schema *loaded, const invocation *call, const char *path) {
    progress_stop();
    bw_gen *gen = host_open(&loaded->host, call->include_folders, call->include_count);
    loaded->schemas = gen ? bw_gen_load(gen, &path, 1) : NULL;
    return loaded->schemas ? OUTCOME_OK : OUTCOME_FAILED;
}

/* Everything that the compiled code depends on. */
static bw_bytes key_of(user_schema *loaded, const char *symbol) {
    const bw_gen_source *files = loaded->schemas->sources;
    const size_t count = loaded->schemas->source_count;
    const char *head =
        scratch_format(&loaded->memory, "bytewright %s %s %s\n", build_id, os_platform(), symbol);
    size_t size = strlen(head), room = size;
    for (size_t i = 0; i < count; i++)
        room += sizeof files[i].size + files[i].size;
    char *key = memcpy(scratch_alloc(&loaded->memory, room), head, size);
    for (const bw_gen_source *file = files; file < files + count; file++) {
        memcpy(key + size, &file->size, sizeof file->size);
        memcpy(key + size + sizeof file->size, file->text, file->size);
        size += sizeof file->size + file->size;
    }
    return bw_bytes_from(key, size);
}

static bool write_headers(user_schema *loaded, const char *folder) {
    folder = scratch_format(&loaded->memory, "%s/bytewright", folder);
    for (const embedded_file *header = runtime_headers; header->name; header++)
        if (!host_save(loaded->host.gen, folder, header->name, (const char *)header->data,
                       header->size))
            return false;
    return true;
}

static bool write_sources(user_schema *loaded, schema_part part, const char *folder,
                          word_list *sources) {
    const bw_gen_files *files =
        bw_gen_emit(loaded->schemas, &(bw_gen_request){.trace = part == PART_TRACE});
    if (!files || !host_save_files(loaded->host.gen, folder, files))
        return false;
    sources->items = scratch_alloc(&loaded->memory, files->count * sizeof *sources->items);
    for (const bw_gen_file *file = files->items; file < files->items + files->count; file++) {
        const char *ending = file->name + strlen(file->id);
        if (strcmp(ending, ".h") != 0 && strcmp(ending, parts[part].unused) != 0)
            sources->items[sources->count++] =
                scratch_format(&loaded->memory, "%s/%s", folder, file->name);
    }
    return true;
}

static outcome open_library(const char *path, const char *symbol, const void **address) {
    const char *cause = NULL;
    *address = os_load(path, symbol, &cause);
    if (*address)
        return OUTCOME_OK;
    const char *missing = strstr(cause, "undefined symbol");
    if (missing)
        return fail("the schema has an opaque type or a custom `process`, which only a program "
                    "of your own can supply (%s)",
                    missing);
    return fail("cannot load the compiled schema: %s", cause);
}

static outcome build(user_schema *loaded, schema_part part, const cache_entry *entry,
                     const char *symbol, const void **address) {
    bw_arena *memory = &loaded->memory;
    const char *folder = cache_workspace(memory, entry);
    if (!folder)
        return OUTCOME_FAILED;
    const char *library = scratch_format(memory, "%s/schema.so", folder);
    word_list sources = {0};
    outcome result = OUTCOME_FAILED;
    if (write_sources(loaded, part, folder, &sources) && write_headers(loaded, folder)) {
        progress_step("compiling", symbol);
        result = compile_library(memory, &sources, folder, library);
    }
    if (result == OUTCOME_OK)
        result = open_library(cache_store(entry, library), symbol, address);
    os_remove_tree(folder);
    return result;
}

outcome user_schema_part(user_schema *loaded, schema_part part, const void **address) {
    bw_arena *memory = &loaded->memory;
    const char *symbol = scratch_format(memory, "%s%s", loaded->schemas->id, parts[part].symbol);
    const cache_entry entry = cache_find(memory, key_of(loaded, symbol));
    return entry.present ? open_library(entry.path, symbol, address)
                         : build(loaded, part, &entry, symbol, address);
}
