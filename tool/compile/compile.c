/* Generates a schema's C, has it compiled into a shared library, and loads that. */
#include "compile.h"
#include "cache.h"
#include "compiler.h"
#include "progress.h"
#include "registry.h"

#include "outputs.h"
#include "support/buffer.h"
#include "support/files.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

static const struct {
    const char *symbol; /* after the schema's id */
    const char *unused; /* the ending of the generated files that it can do without */
} parts[] = {[PART_FORMAT] = {"_format", "_trace.c"}, [PART_TRACE] = {"_trace", "_print.c"}};

static void give_up(pool *memory) {
    (void)memory;
    exit((int)fail("out of memory"));
}

outcome user_schema_load(user_schema *loaded, const invocation *call, const char *path) {
    pool *memory = &loaded->memory;
    memory->exhausted = give_up;
    loaded->report = (reporter){.memory = memory, .stream = stderr};
    loaded->all = (program){.memory = memory, .report = &loaded->report};
    path_list paths = {0}, search = {0};
    PUSH(memory, paths, path);
    for (size_t i = 0; i < call->include_count; i++)
        PUSH(memory, search, call->include_folders[i]);
    add_default_search_path(memory, &search);
    progress_stop();
    return load_program(&loaded->all, &paths, &search) ? OUTCOME_OK : OUTCOME_FAILED;
}

/* Everything that the compiled code depends on. */
static bw_bytes key_of(user_schema *loaded, const char *symbol) {
    struct utsname system = {0};
    uname(&system);
    buffer key = {.memory = &loaded->memory};
    buffer_format(&key, "bytewright %s %s %s %s\n", build_id, system.sysname, system.machine,
                  symbol);
    EACH(const source, file, loaded->all.sources) {
        buffer_format(&key, "%zu\n", file->size);
        buffer_append(&key, file->text, file->size);
    }
    return bw_bytes_from(key.data, key.size);
}

static bool write_headers(user_schema *loaded, const char *folder) {
    for (const embedded_file *header = runtime_headers; header->name; header++) {
        const char *path = pool_format(&loaded->memory, "%s/bytewright/%s", folder, header->name);
        if (!file_write(&loaded->report, path, (const char *)header->data, header->size))
            return false;
    }
    return true;
}

static bool write_sources(user_schema *loaded, schema_part part, const char *folder,
                          path_list *sources) {
    pool *memory = &loaded->memory;
    loaded->planned = loaded->planned || plan_program(&loaded->all);
    if (!loaded->planned)
        return false;
    EACH(const schema, unit, loaded->all.schemas) {
        output_files files = {0};
        emit_schema(&loaded->all, unit, part == PART_TRACE, &files);
        const char *unused = pool_format(memory, "%s%s", unit->id, parts[part].unused);
        if (!write_outputs(&loaded->report, folder, &files))
            return false;
        EACH(const output_file, file, files)
            if (strcmp(strrchr(file->name, '.'), ".c") == 0 && strcmp(file->name, unused) != 0)
                PUSH(memory, *sources, path_join(memory, folder, file->name));
    }
    return true;
}

static outcome open_library(const char *path, const char *symbol, const void **address) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    *address = library ? dlsym(library, symbol) : NULL;
    if (*address)
        return OUTCOME_OK;
    const char *cause = dlerror(), *missing = cause ? strstr(cause, "undefined symbol") : NULL;
    if (missing)
        return fail("the schema has an opaque type or a custom `process`, which only a program "
                    "of your own can supply (%s)",
                    missing);
    return fail("cannot load the compiled schema: %s", cause ? cause : symbol);
}

static outcome build(user_schema *loaded, schema_part part, const cache_entry *entry,
                     const char *symbol, const void **address) {
    pool *memory = &loaded->memory;
    const char *folder = cache_workspace(memory, entry);
    if (!folder)
        return OUTCOME_FAILED;
    const char *library = path_join(memory, folder, "schema.so");
    path_list sources = {0};
    outcome result = OUTCOME_FAILED;
    if (write_sources(loaded, part, folder, &sources) && write_headers(loaded, folder)) {
        progress_step("compiling", symbol);
        result = compile_library(memory, &sources, folder, library);
    }
    if (result == OUTCOME_OK)
        result = open_library(cache_store(entry, library), symbol, address);
    remove_tree(folder);
    return result;
}

outcome user_schema_part(user_schema *loaded, schema_part part, const void **address) {
    pool *memory = &loaded->memory;
    const char *symbol =
        pool_format(memory, "%s%s", loaded->all.requested.items[0]->id, parts[part].symbol);
    const cache_entry entry = cache_find(memory, key_of(loaded, symbol));
    return entry.present ? open_library(entry.path, symbol, address)
                         : build(loaded, part, &entry, symbol, address);
}
