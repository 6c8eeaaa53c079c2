/* Loads binary files into trees. */
#include "document.h"
#include "formats/folders.h"
#include "warnings.h"

#include <stdlib.h>

void document_start(document *file, const invocation *call, const char *name,
                    const bw_format *format) {
    *file = (document){.name = name, .format = format, .arena.limit = call->memory_limit};
}

static void drop_tree(document *file) {
    bw_arena_free(&file->arena);
    file->root = NULL;
}

void document_close(document *file) {
    drop_tree(file);
    input_release(&file->input);
}

static outcome detect(bw_detection *found, document *file, const invocation *call,
                      const bw_format *wanted) {
    if (format_recognise(found, file, call, wanted) != OUTCOME_OK)
        return OUTCOME_FAILED;
    file->root = found->root;
    file->format = file->loaded_as = found->root ? found->best->format : NULL;
    file->tied = found->tied;
    if (found->root && !wanted)
        remember_detected(found->best->format->id);
    return OUTCOME_OK;
}

/* The attempt whose partial tree is worth showing, or NULL. */
static const bw_attempt *damage_of(const bw_detection *found) {
    const bw_attempt *subject = found->named ? found->attempts : found->best;
    if (!subject || subject->fit != BW_FIT_BROKEN)
        return NULL;
    /* A tree that met a limit can be gigabytes of empty items. */
    return subject->error.status == BW_ERROR_LIMIT ? NULL : subject;
}

static outcome warn_of_checksums(document *file, const invocation *call) {
    enum { MOST_SHOWN = 5 };
    warnings found = {.name = file->name,
                      .sink.stream = stderr,
                      .options.decoder = bw_text_decoder(call->text),
                      .most = MOST_SHOWN};
    (void)bw_wrong_checksums(file->format->root, document_tree(file), false, warn_of_breach,
                             &found);
    advise_repair(&found);
    return bw_sink_close(&found.sink, NULL) == BW_ERROR_MEMORY ? fail("out of memory") : OUTCOME_OK;
}

static outcome decode(document *file, const invocation *call, const bw_format *format,
                      document_viewer view_damage) {
    bw_detection found;
    outcome result = detect(&found, file, call, format);
    if (result == OUTCOME_OK && !file->format) {
        const bw_attempt *damage = damage_of(&found);
        if (damage && view_damage) {
            file->format = damage->format;
            view_damage(file, call, &damage->error);
        }
        fail_unrecognised(&found, file);
        result = OUTCOME_FAILED;
    }
    free(found.attempts);
    if (result == OUTCOME_OK && file->arena.wrong_values > 0 && !call->command->minds_checksums)
        result = warn_of_checksums(file, call);
    return result;
}

static outcome load(document *file, const invocation *call, const char *path,
                    const bw_format *format, document_viewer view_damage) {
    document_start(file, call, input_name(path), NULL);
    const outcome result = input_read(path, &file->input);
    return result == OUTCOME_OK ? decode(file, call, format, view_damage) : result;
}

static outcome load_chosen(document *file, const invocation *call, const char *path,
                           document_viewer view_damage) {
    *file = (document){0};
    const bw_format *format = NULL;
    const outcome result = format_chosen(call, &format);
    return result == OUTCOME_OK ? load(file, call, path, format, view_damage) : result;
}

outcome document_load_as(document *file, const invocation *call, const char *path,
                         const bw_format *format) {
    return load(file, call, path, format, NULL);
}

outcome document_load(document *file, const invocation *call, const char *path) {
    return load_chosen(file, call, path, NULL);
}

outcome document_try(document *file, const invocation *call, const char *path) {
    document_start(file, call, input_name(path), NULL);
    const bw_format *format = NULL;
    outcome result = format_chosen(call, &format);
    if (result == OUTCOME_OK)
        result = input_read(path, &file->input);
    bw_detection found = {0};
    if (result == OUTCOME_OK)
        detect(&found, file, call, format);
    free(found.attempts);
    return result;
}

outcome document_view(const invocation *call, const char *path, document_viewer view) {
    document file;
    outcome result = load_chosen(&file, call, path, view);
    if (result == OUTCOME_OK)
        result = view(&file, call, NULL);
    document_close(&file);
    return result;
}

/* Reads a tied file again in `format`, if that is among those that fit. */
static outcome settle_tie(document *file, invocation call, const bw_format *format) {
    call.force = false;
    document other = {.name = file->name, .input = file->input, .arena.limit = file->arena.limit};
    bw_detection found;
    const outcome result = detect(&found, &other, &call, format);
    if (other.root) {
        drop_tree(file);
        *file = other;
    } else {
        drop_tree(&other);
    }
    free(found.attempts);
    return result;
}

outcome document_describe(document *file) {
    bw_error error;
    if (!file->format || !file->root || !file->format->root->has_views)
        return OUTCOME_OK;
    drop_tree(file);
    return bw_read_described(file->format, &file->root,
                             bw_bytes_from(file->input.data, file->input.size), &file->arena,
                             &error) == BW_OK
               ? OUTCOME_OK
               : fail_in(file->name, &error);
}

outcome documents_load(document *files, const invocation *call, const char *const *paths,
                       size_t count) {
    outcome result = OUTCOME_OK;
    const bw_format *certain = NULL;
    for (size_t i = 0; i < count; i++) {
        files[i] = (document){0};
        if (result == OUTCOME_OK)
            result = document_load(&files[i], call, paths[i]);
        if (result == OUTCOME_OK && !certain && !files[i].tied)
            certain = files[i].format;
    }
    for (size_t i = 0; i < count && certain && result == OUTCOME_OK; i++)
        if (files[i].tied && files[i].format != certain)
            result = settle_tie(&files[i], *call, certain);
    for (size_t i = 1; i < count && result == OUTCOME_OK; i++)
        if (files[i].format != files[0].format)
            return fail("%s is %s but %s is %s; if these are variants of one format, use "
                        "`bytewright convert` first",
                        files[0].name, files[0].format->id, files[i].name, files[i].format->id);
    for (size_t i = 0; i < count && result == OUTCOME_OK; i++)
        result = document_describe(&files[i]);
    return result;
}

bw_tree document_tree(document *file) {
    return (bw_tree){file->root, &file->arena};
}

outcome document_trace(document *file, const bw_tracer *tracer) {
    const bw_trace_reader *reader = NULL;
    const outcome result = format_trace_reader(file->format, &reader);
    if (result != OUTCOME_OK)
        return result;
    drop_tree(file);
    bw_error error;
    reader->read(&file->root, file->input.data, file->input.size, tracer, &file->arena, &error);
    return file->root ? OUTCOME_OK : fail_reading(file->name, &error);
}
