/* Small files of the test schemas, and calls that give their results as strings. */
#include "support.h"

#include <stdarg.h>
#include <stdlib.h>

char notes[1024];

static void keep_note(void *user, const char *message) {
    (void)user;
    snprintf(notes + strlen(notes), sizeof notes - strlen(notes), "%s\n", message);
}

bw_text text = {.note = keep_note};
bw_arena arena;

/* The tests' own memory, which is never made to fail. */
static char *room(size_t size) {
    const size_t pending = failing_allocation;
    failing_allocation = 0;
    char *memory = bw_arena_alloc(&arena, size + 1);
    failing_allocation = pending;
    if (!memory)
        abort();
    return memory;
}

BW_PRINTF(1, 2) static const char *formatted(const char *format, ...) {
    enum { SIZE = 1024 };
    char *result = room(SIZE);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result, SIZE, format, arguments);
    va_end(arguments);
    return result;
}

static const char *failure(const bw_error *error) {
    return formatted("error: %s: %s", error->path, error->message);
}

typedef struct capture {
    FILE *stream;
    char *data;
    size_t size;
    bw_error error;
} capture;

static FILE *start(capture *out) {
    *out = (capture){0};
    return out->stream = open_memstream(&out->data, &out->size);
}

static const char *finish(capture *out, bw_status status) {
    fclose(out->stream);
    const char *copy = memcpy(room(out->size), out->data, out->size);
    free(out->data);
    return status == BW_OK ? copy : failure(&out->error);
}

const char *without_spaces(const char *hex) {
    char *result = room(strlen(hex));
    for (char *next = result; *hex; hex++) {
        if (*hex != ' ')
            *next++ = *hex;
    }
    return result;
}

subject from_hex(const bw_format *format, const char *hex) {
    hex = without_spaces(hex);
    const size_t size = strlen(hex) / 2;
    uint8_t *bytes = (uint8_t *)room(size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
    subject file = {format, NULL};
    bw_error error = {0};
    const bw_status status = format->read(&file.root, bytes, size, &arena, &error);
    ck_assert_msg(status == BW_OK, "%s: %s", error.path, error.message);
    return file;
}

bw_tree tree_of(subject file) {
    return (bw_tree){file.root, &arena};
}

const char *hex_of(subject file) {
    bw_bytes bytes;
    bw_error error;
    if (file.format->write(file.root, &bytes, &arena, &error) != BW_OK)
        return failure(&error);
    char *hex = room(2 * bytes.size);
    for (size_t i = 0; i < bytes.size; i++)
        snprintf(hex + 2 * i, 3, "%02x", bytes.data[i]);
    return hex;
}

const char *get(subject file, const char *path) {
    capture out;
    FILE *stream = start(&out);
    char *line = (char *)finish(
        &out, bw_path_get(&text, file.format->root, file.root, path, stream, &arena, &out.error));
    line[strcspn(line, "\n")] = '\0';
    return line;
}

static bw_status edit(subject file, const char *line, bw_edits *edits, bw_error *error) {
    static const char *const options[] = {"--remove ", "--copy ", "--move "};
    for (bw_list_edit kind = BW_LIST_REMOVE; kind <= BW_LIST_MOVE; kind++)
        if (strncmp(line, options[kind], strlen(options[kind])) == 0)
            return bw_path_edit_list(&text, file.format->root, file.root, kind,
                                     line + strlen(options[kind]), edits, &arena, error);
    return bw_path_edit(&text, file.format->root, file.root, line, edits, &arena, error);
}

const char *set(subject file, const char *assignments) {
    bw_edits edits = {0};
    bw_error error;
    bw_bytes bytes;
    char *copy = memcpy(room(strlen(assignments)), assignments, strlen(assignments));
    for (char *line = strtok(copy, "\n"); line; line = strtok(NULL, "\n"))
        if (edit(file, line, &edits, &error) != BW_OK)
            return failure(&error);
    if (bw_save(file.format, file.root, &(bw_save_options){.edits = &edits}, &bytes, &arena,
                &error) != BW_OK)
        return failure(&error);
    return formatted("%zu of %zu", edits.changed, edits.matched);
}

subject with(subject file, const char *assignments) {
    file = from_hex(file.format, hex_of(file));
    const char *result = set(file, assignments);
    ck_assert_msg(!strstr(result, "error"), "%s: %s", assignments, result);
    return from_hex(file.format, hex_of(file));
}

const char *to_csv(subject file, bw_csv_options options) {
    capture out;
    FILE *stream = start(&out);
    return finish(&out, bw_csv_export(&text, file.format->root, file.root, &options, stream, &arena,
                                      &out.error));
}

const char *from_csv(subject file, const char *sheet, bw_csv_options options) {
    bw_csv_summary summary;
    bw_text_error error;
    if (bw_csv_import(&text, file.format, file.root, bw_bytes_from(sheet, strlen(sheet)), &options,
                      &summary, &arena, &error) != BW_OK)
        return formatted("%zu:%zu %s", error.line, error.column, failure(&error.cause));
    return formatted("%s %zu %zu %zu %zu", summary.table, summary.updated, summary.added,
                     summary.removed, summary.unchanged);
}

const char *diff(subject before, subject after) {
    capture out;
    FILE *stream = start(&out);
    size_t count = 0;
    return finish(&out, bw_diff(&text, before.format->root, tree_of(before), tree_of(after), stream,
                                &count, &out.error));
}

const char *merge(subject base, subject ours, subject theirs) {
    return merge_favouring(base, ours, theirs, BW_FAVOUR_NONE);
}

const char *merge_favouring(subject base, subject ours, subject theirs, bw_favour favour) {
    capture out;
    FILE *stream = start(&out);
    bw_merged merged;
    const char *conflicts =
        finish(&out, bw_merge_favouring(&text, ours.format->root, tree_of(base), tree_of(ours),
                                        tree_of(theirs), favour, stream, &merged, &out.error));
    return merged.root ? hex_of((subject){ours.format, merged.root}) : conflicts;
}

const char *convert(subject file, const bw_format *to, bool lossy) {
    bw_converted converted;
    bw_error error;
    if (bw_convert(&text, file.format->root, file.root, to->root, lossy, &converted, &arena,
                   &error) != BW_OK)
        return failure(&error);
    return hex_of((subject){to, converted.root});
}

const char *patch_of(subject before, subject after) {
    capture out;
    FILE *stream = start(&out);
    size_t count = 0;
    return finish(&out, bw_patch_write(&text, before.format, tree_of(before), tree_of(after),
                                       stream, &count, &out.error));
}

const char *apply(subject file, bw_apply_options options, const char *const *patches) {
    static const char *const names[] = {"a", "b", "c"};
    bw_patch list[COUNT_OF(names)];
    for (; patches[options.count]; options.count++)
        list[options.count] = (bw_patch){names[options.count], bw_str_from(patches[options.count])};
    bw_bytes bytes;
    bw_text_error error;
    if (file.format->write(file.root, &bytes, &arena, &error.cause) != BW_OK)
        return failure(&error.cause);
    capture out;
    bw_applied applied;
    options.patches = list;
    options.conflicts = start(&out);
    const bw_status status =
        bw_apply(&text, file.format, bytes, &options, &applied, &arena, &error);
    const char *conflicts = finish(&out, BW_OK);
    if (status != BW_OK)
        return formatted("%zu:%zu %s", error.line, error.column, failure(&error.cause));
    file.root = applied.merged.root;
    if (file.root && bw_save(file.format, file.root, &(bw_save_options){.edits = &applied.edits},
                             &bytes, &arena, &error.cause) != BW_OK)
        return failure(&error.cause);
    return file.root ? hex_of(file) : conflicts;
}

void expect_in(const char *actual, const char *part, const char *file, int line) {
    ck_assert_msg(strstr(actual, part), "%s:%d: no \"%s\" in \"%s\"", file, line, part, actual);
}

uint32_t next_random(uint32_t *state) {
    *state = *state * 1664525 + 1013904223;
    return *state >> 16;
}
