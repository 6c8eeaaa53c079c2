/* The steps of an import: read the preamble, build the tree, write it, and place any error. */
#include "import.h"
#include "rereading.h"

#include "builder.h"

#include <bytewright/save.h>
#include <bytewright/show.h>

#include <errno.h>
#include <stdlib.h>

static bw_status choose_format(const bw_import_options *options, const bw_preamble *preamble,
                               const bw_format **format, bw_fault *fault) {
    *format = options->format;
    if (!*format && *preamble->format && options->find)
        *format = options->find(options->user, preamble->format);
    if (*format && (*format)->write)
        return BW_OK;
    fault->mark = preamble->format_mark;
    if (*format)
        return bw_error_set(&fault->error, BW_ERROR_TEXT,
                            "`%s` has parameters, so it cannot be a whole file", (*format)->id);
    if (*preamble->format)
        return bw_error_set(&fault->error, BW_ABSENT, "unknown format `%s`",
                            bw_excerpt_of(bw_str_from(preamble->format)).text);
    return bw_error_set(&fault->error, BW_ABSENT,
                        "the text has no `" BW_FORMAT_KEY "` key to say what it is");
}

/* Without a seal nothing tells which values were changed, and the text may be a stored export whose
 * lengths were left for the writer. */
static bw_status check_governed(bw_text *text, const bw_governed_values *given, bw_tree tree,
                                const bw_seal *seal, bw_error *error) {
    const bw_governed_value *lost = bw_governed_check(given, tree, seal->text, error);
    if (!lost)
        return BW_OK;
    if (*seal->text) {
        const size_t used = strlen(error->message);
        (void)snprintf(error->message + used, sizeof error->message - used,
                       ", or delete `seal` from `_text` to have all such values corrected");
        return error->status;
    }
    char line[sizeof error->path + 64];
    (void)snprintf(line, sizeof line, "%s follows from other data, and was corrected", error->path);
    if (text->note)
        text->note(text->user, line);
    return BW_OK;
}

static bw_status build_and_write(bw_text *text, const bw_source *source, const bw_seal *seal,
                                 const bw_save_options *save, bw_imported *imported,
                                 bw_arena *arena, bw_fault *fault) {
    const bw_format *format = imported->format;
    imported->root = bw_arena_alloc(arena, format->root->size);
    if (!imported->root)
        return bw_arena_exhausted(arena, &fault->error);
    bw_status status = bw_build_root(text, source, format->root, imported->root, arena, fault);
    if (status != BW_OK)
        return status;
    const bw_tree tree = {imported->root, arena};
    bw_governed_values given = {.format = format};
    status = bw_governed_collect(&given, tree, &fault->error);
    if (status == BW_OK)
        status = bw_save(format, tree.root, save, &imported->bytes, arena, &fault->error);
    if (status == BW_OK)
        status = check_governed(text, &given, tree, seal, &fault->error);
    bw_arena_free(&given.scratch);
    if (status != BW_OK && status != BW_ERROR_MEMORY)
        fault->mark = bw_source_find(source, fault->error.path);
    return status;
}

static bw_status import_source(bw_text *text, const bw_source *source, const bw_preamble *preamble,
                               const bw_import_options *options, bw_imported *imported,
                               bw_arena *arena, bw_fault *fault) {
    BW_PASS(choose_format(options, preamble, &imported->format, fault));
    /* The file that an import replaces says nothing about the one that the text came from. */
    bw_save_options save = options->save ? *options->save : (bw_save_options){0};
    save.relations = preamble->relations ? preamble->relations : "";
    const char *const chosen = text->encoding;
    if (!chosen && *preamble->encoding)
        text->encoding = preamble->encoding;
    bw_status status = bw_text_check_encoding(text, &fault->error);
    if (status == BW_OK)
        status = build_and_write(text, source, &preamble->seal, &save, imported, arena, fault);
    else if (!chosen)
        fault->mark = preamble->encoding_mark;
    text->encoding = chosen;
    return status;
}

/* Leaves the copy in `source`, even after a failure. */
static bw_status spool(FILE *stream, bw_source *source, bw_error *error) {
    source->start = 0;
    source->stream = bw_temporary_stream();
    char buffer[16 * 1024];
    bool copied = source->stream != NULL;
    for (size_t size; copied && (size = fread(buffer, 1, sizeof buffer, stream)) > 0;)
        copied = fwrite(buffer, 1, size, source->stream) == size;
    if (ferror(stream))
        return bw_refuse_stream(error);
    if (!copied || fflush(source->stream) != 0)
        return bw_error_set(error, BW_ERROR_IO, "cannot copy the text to a temporary file: %s",
                            strerror(errno));
    return BW_OK;
}

bw_status bw_import(bw_text *text, FILE *stream, const bw_import_options *options,
                    bw_imported *imported, bw_arena *arena, bw_text_error *error) {
    bw_source source = {options->syntax, stream, bw_stream_position(stream), text->progress, {0}};
    bw_fault fault = {0};
    *imported = (bw_imported){0};
    bw_status status = source.start < 0 ? spool(stream, &source, &fault.error) : BW_OK;
    bw_preamble preamble = {0};
    if (status == BW_OK)
        status = bw_source_preamble(&source, &preamble, &fault);
    if (status == BW_OK)
        status = import_source(text, &source, &preamble, options, imported, arena, &fault);
    free(preamble.relations);
    if (status != BW_OK && error) {
        *error = (bw_text_error){.cause = fault.error};
        bw_source_place(&source, fault.mark, error);
    }
    if (source.stream && source.stream != stream)
        (void)fclose(source.stream);
    return status;
}

bw_status bw_json_assign(bw_text *text, const bw_field *field, void *owner, size_t index,
                         bw_str json, bw_arena *arena, bw_error *error) {
    if (json.size == 0)
        return bw_error_set(error, BW_ERROR_TEXT, "the value is empty");
    const bw_source source = {.syntax = BW_JSON, .text = json};
    bw_fault fault = {0};
    const bw_status status = bw_build_field(text, &source, field, owner, index, arena, &fault);
    if (status != BW_OK && error)
        *error = fault.error;
    return status;
}
