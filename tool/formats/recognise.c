/* Chooses the formats that detection weighs. Loading and compiling a schema takes milliseconds, so
 * it goes in rounds, and ends at the first that leaves no doubt:
 *
 *   1. the built-in formats;
 *   2. the one schema that is likely: a folder's version of the best of those, or else the only one
 *      whose magic bytes the file has;
 *   3. all that are possible. */
#include "document.h"
#include "known_formats.h"

#include <stdlib.h>
#include <string.h>

/* For a file this large, the first round would cost more than loading the schemas. */
enum { LARGE_FILE = 4 << 20, OPENING = 64 << 10 };

typedef struct search {
    bw_detection *found;
    document *file;
    const invocation *call;
    const bw_format *wanted;
} search;

static void start_round(const search *all) {
    bw_attempt *attempts = all->found->attempts;
    bw_arena_free(&all->file->arena);
    *all->found = (bw_detection){attempts, .named = all->wanted, .forced = all->call->force};
    if (all->wanted)
        attempts[all->found->count++] = (bw_attempt){.format = all->wanted};
}

static void enter(const search *all, const bw_format *format, const bw_trace_reader *trace) {
    const bw_format *wanted = all->wanted;
    if (!wanted || all->call->schema || strcmp(format->id, wanted->id) != 0)
        all->found->attempts[all->found->count++] = (bw_attempt){.format = format, .trace = trace};
}

static outcome finish_round(const search *all) {
    document *file = all->file;
    bw_error error;
    return bw_detect(all->found, file->input.data, file->input.size, &file->arena, &error) == BW_OK
               ? OUTCOME_OK
               : fail_reading(file->name, &error);
}

static bool is_whole(const bw_detection *found) {
    return found->root && found->best->unread == 0;
}

static bool is_possible(const search *all, known_format *entry) {
    const bw_gen_schemas *schemas = entry->path ? catalogue_schemas(entry, all->call) : NULL;
    if (!schemas || !is_detectable(schemas))
        return false;
    const bw_gen_magic *magic = &schemas->magic;
    const input_bytes *input = &all->file->input;
    for (size_t i = 0; i < magic->count && input->size >= magic->offset + magic->size; i++)
        if (memcmp(input->data + magic->offset, magic->data + i * magic->size, magic->size) == 0)
            return true;
    return magic->size == 0;
}

static bool has_magic(const known_format *entry) {
    return entry && entry->loaded.schemas && entry->loaded.schemas->magic.size > 0;
}

static known_format *only_one_with_its_magic(const search *all) {
    known_format *match = NULL;
    size_t count = 0;
    for (known_format *each = catalogue(); each; each = each->next)
        if (is_possible(all, each) && has_magic(each)) {
            match = each;
            count++;
        }
    return count == 1 ? match : NULL;
}

/* Whether the magic bytes vouch for a format that leaves bytes unread. A schema that cannot be
 * loaded might have read them. */
static bool is_beyond_doubt(const search *all, const known_format *entry) {
    if (only_one_with_its_magic(all) != entry)
        return false;
    for (const known_format *each = catalogue(); each; each = each->next)
        if (each->path && !each->loaded.schemas)
            return false;
    return true;
}

/* Whether the first round has settled it. */
static bool is_settled(const search *all) {
    const bw_detection *found = all->found;
    if (all->wanted)
        return all->call->schema || all->call->force || !all->wanted->detect || is_whole(found) ||
               (found->root && is_beyond_doubt(all, catalogue_entry(all->wanted->id)));
    for (size_t i = 0; i < found->count; i++)
        if (found->attempts[i].fit == BW_FIT_GOOD && found->attempts[i].unread == 0 &&
            catalogue_entry(found->attempts[i].format->id)->path)
            return false;
    return is_whole(found);
}

static outcome try_the_likely_one(const search *all, bool *settled) {
    const bw_detection *found = all->found;
    known_format *likely = found->best ? catalogue_entry(found->best->format->id) : NULL;
    /* Its built-in self would read the file, but not as the user has asked. */
    if (likely && likely->path && found->root && !catalogue_compile(likely, all->call, false))
        return fail_known(likely);
    if (!likely || !likely->path || found->tied)
        likely = only_one_with_its_magic(all);
    if (!likely || !catalogue_compile(likely, all->call, false))
        return OUTCOME_OK;
    start_round(all);
    enter(all, likely->format, likely->trace);
    const outcome result = finish_round(all);
    *settled = is_whole(found) || (found->root && is_beyond_doubt(all, likely));
    return result;
}

static outcome try_built_in(const search *all) {
    start_round(all);
    for (const built_in_format *each = built_in_formats; each->format; each++)
        enter(all, each->format, each->trace);
    return finish_round(all);
}

/* Takes the second round first if the file's opening looks like no built-in format. */
static outcome try_by_the_opening(const search *all, bool *settled) {
    const size_t size = all->file->input.size;
    all->file->input.size = OPENING;
    const outcome result = try_built_in(all);
    all->file->input.size = size;
    return result == OUTCOME_OK && !all->found->best ? try_the_likely_one(all, settled) : result;
}

static outcome try_all(const search *all) {
    start_round(all);
    for (known_format *each = catalogue(); each; each = each->next) {
        const bool takes_part = !each->path || is_possible(all, each);
        if (takes_part && catalogue_compile(each, all->call, true))
            enter(all, each->format, each->trace);
        else if (takes_part || !each->loaded.schemas)
            warn_of_skipping(each);
    }
    return finish_round(all);
}

outcome format_recognise(bw_detection *found, document *file, const invocation *call,
                         const bw_format *wanted) {
    const search all = {found, file, call, wanted};
    const bool folders_count = !(wanted && call->schema);
    size_t room = 1, built_in_count = 0;
    while (built_in_formats[built_in_count].format)
        built_in_count++;
    bool has_schemas = false;
    for (const known_format *each = folders_count ? catalogue() : NULL; each; each = each->next) {
        room += !each->built_in;
        has_schemas |= each->path != NULL;
    }
    *found = (bw_detection){.attempts = calloc(room + built_in_count, sizeof(bw_attempt))};
    if (!found->attempts)
        return fail("out of memory");

    outcome result = OUTCOME_OK;
    bool settled = false;
    if (!wanted && has_schemas && file->input.size >= LARGE_FILE)
        result = try_by_the_opening(&all, &settled);
    if (settled || result != OUTCOME_OK)
        return result;
    result = try_built_in(&all);
    settled = result != OUTCOME_OK || !has_schemas || is_settled(&all);
    if (!settled && !wanted)
        result = try_the_likely_one(&all, &settled);
    return settled || result != OUTCOME_OK ? result : try_all(&all);
}
