/* Joins the built-in formats and the folders' schemas into one list, and compiles on demand. */
#include "known_formats.h"
#include "compile/scratch.h"
#include "folders.h"

#include <string.h>

/* A shorter one says too little for a schema that does not ask to be detected. */
enum { SHORTEST_MAGIC = 2 };

static bw_arena memory;
static known_format *first, **last = &first;

static known_format *entry_named(const char *id) {
    known_format *each = first;
    while (each && strcmp(each->id, id) != 0)
        each = each->next;
    return each;
}

static known_format *add_entry(const char *id) {
    known_format *entry = *last = scratch_alloc(&memory, sizeof *entry);
    last = &entry->next;
    entry->id = id;
    return entry;
}

/* Marks the built-in formats that import a changed one. True if there were any. */
static bool spread_changes(void) {
    bool spread = false;
    for (known_format *each = first; each && each->built_in; each = each->next)
        for (const char *const *id = each->built_in->imports; *id && !each->path; id++) {
            const known_format *imported = entry_named(*id);
            if (imported && imported->path) {
                each->path = ""; /* the shipped file, which is looked for when it is needed */
                each->own_path = imported->own_path;
                spread = true;
            }
        }
    return spread;
}

known_format *catalogue(void) {
    if (first)
        return first;
    for (const built_in_format *each = built_in_formats; each->format; each++)
        add_entry(each->format->id)->built_in = each;
    const schema_file_list *files = &schema_folders_found()->files;
    for (size_t i = 0; i < files->count; i++) {
        const schema_file *file = &files->items[i];
        known_format *entry = entry_named(file->id);
        entry = entry ? entry : add_entry(file->id);
        if (!entry->path) {
            entry->path = file->path;
            entry->own_path = file->is_shipped ? NULL : file->path;
        }
    }
    while (spread_changes()) {
    }
    return first;
}

known_format *catalogue_entry(const char *id) {
    catalogue();
    return entry_named(id);
}

/* For each id: the whole schema of the highest rank, if any, and then every overlay. */
static const bw_gen_revision *revisions(size_t *count) {
    static bw_gen_revision *all;
    static size_t used;
    const schema_file_list *files = &schema_folders_found()->files;
    if (!all) {
        all = scratch_alloc(&memory, (files->count + 1) * sizeof *all);
        bw_gen_revision *overlays = scratch_alloc(&memory, (files->count + 1) * sizeof *all);
        size_t overlay_count = 0;
        for (size_t i = 0; i < files->count; i++) {
            const bw_gen_revision revision = {files->items[i].id, files->items[i].path};
            size_t namesakes = 0, earlier = 0;
            for (size_t j = 0; j < files->count; j++)
                namesakes += strcmp(files->items[j].id, revision.id) == 0;
            while (earlier < used && strcmp(all[earlier].id, revision.id) != 0)
                earlier++;
            if (namesakes > 1 && heading_of(&memory, revision.path, true).base)
                overlays[overlay_count++] = revision;
            else if (earlier == used)
                all[used++] = revision;
        }
        memcpy(all + used, overlays, overlay_count * sizeof *all);
        used += overlay_count;
    }
    *count = used;
    return all;
}

static const char *schema_path(const known_format *entry, const bw_gen_options *options) {
    for (size_t i = 0; i < options->revision_count; i++)
        if (strcmp(options->revisions[i].id, entry->id) == 0)
            return options->revisions[i].path;
    const schema_folders *folders = schema_folders_found();
    const char *path = entry->id;
    for (size_t i = folders->own_count; i < folders->paths.count; i++) {
        path = scratch_format(&memory, "%s/%s.ksy", folders->paths.items[i], entry->id);
        if (os_examine(path).kind == OS_FILE)
            break;
    }
    return path;
}

const bw_gen_schemas *catalogue_schemas(known_format *entry, const invocation *call) {
    if (entry->tried)
        return entry->loaded.schemas;
    entry->tried = true;
    bw_gen_options options = {0};
    options.revisions = revisions(&options.revision_count);
    entry->path = schema_path(entry, &options);
    if (user_schema_load_quietly(&entry->loaded, call, entry->path, &options) &&
        strcmp(entry->loaded.schemas->id, entry->id) != 0) {
        entry->loaded.problem = scratch_format(
            &memory, "%s: error: a schema in a folder has to spell out `meta: {id: %s}`",
            entry->path, entry->loaded.schemas->id);
        entry->loaded.schemas = NULL;
    }
    return entry->loaded.schemas;
}

bool is_detectable(const bw_gen_schemas *schemas) {
    return !schemas->has_parameters && (schemas->detects || schemas->magic.size >= SHORTEST_MAGIC);
}

static bool always(void *owner, size_t index, struct bw_context *context, bool *holds) {
    (void)owner, (void)index, (void)context;
    return *holds = true;
}

bool catalogue_compile(known_format *entry, const invocation *call, bool with_trace) {
    static const bw_rule magic_is_enough = {.message = "true", .test = always};
    if (!entry->path) {
        entry->format = entry->built_in->format;
        entry->trace = entry->built_in->trace;
        return true;
    }
    user_schema *loaded = &entry->loaded;
    if (!catalogue_schemas(entry, call) || !user_schema_compile(loaded, with_trace))
        return false;
    entry->trace = loaded->trace;
    if (!entry->format) {
        entry->detected = *loaded->format;
        if (!entry->detected.detect && is_detectable(loaded->schemas))
            entry->detected.detect = &magic_is_enough;
        entry->format = &entry->detected;
    }
    return true;
}

outcome fail_known(const known_format *entry) {
    return fail_schema(&entry->loaded);
}

void warn_of_skipping(const known_format *entry) {
    note("note: not trying the format %s, as its schema cannot be used:", entry->id);
    fail_known(entry);
}
