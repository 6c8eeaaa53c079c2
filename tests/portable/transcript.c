/* Walks descriptors, so that it serves any format. */
#include "transcript.h"

#include <bytewright/print.h>

#include <stdlib.h>
#include <string.h>

void unmet(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    exit(EXIT_FAILURE);
}

transcript transcript_open(int count, char **arguments) {
    REQUIRE(count == 2);
    const transcript log = {.stream = fopen(arguments[1], "wb"), .random = 1};
    REQUIRE(log.stream);
    return log;
}

void transcript_close(transcript *log) {
    REQUIRE(fclose(log->stream) == 0);
}

uint32_t random_below(transcript *log, uint32_t bound) {
    log->random = log->random * 1664525U + 1013904223U;
    return (log->random >> 8) % bound;
}

static void record_error(transcript *log, const bw_error *error) {
    /* Where the memory limit is met depends on the size of a pointer. */
    if (error->status == BW_ERROR_LIMIT)
        fputs("over a limit\n", log->stream);
    else
        fprintf(log->stream, "%s at %lu: %s\n", error->path, (unsigned long)error->offset,
                error->message);
}

static void record_bytes(transcript *log, bw_bytes bytes) {
    for (size_t i = 0; i < bytes.size; i++)
        fprintf(log->stream, "%02x%s", bytes.data[i], i % 48 == 47 ? "\n" : "");
    fputc('\n', log->stream);
}

static void edit_struct(transcript *log, const bw_type *type, void *owner, bw_arena *arena);

static void edit_value(transcript *log, bw_value value, bw_arena *arena) {
    static const char filler[] = "\xea\xb0\x80 and more";
    const size_t size = random_below(log, sizeof filler);
    if (!value.data)
        return;
    switch (value.shape->kind) {
    case BW_KIND_STRUCT: edit_struct(log, value.shape->type, value.data, arena); break;
    case BW_KIND_STRING: *(bw_str *)value.data = (bw_str){filler, size}; break;
    case BW_KIND_BYTES: *(bw_bytes *)value.data = bw_bytes_from(filler, size); break;
    case BW_KIND_SIGNED:
    case BW_KIND_UNSIGNED: bw_integer_set(value.shape, value.data, size); break;
    default: break;
    }
}

/* Changes some of the fields, and one item of each list, which it may remove instead. */
static void edit_struct(transcript *log, const bw_type *type, void *owner, bw_arena *arena) {
    for (size_t i = 0; i < type->field_count; i++) {
        const bw_field *field = &type->fields[i];
        bw_items items;
        if ((field->role != BW_ROLE_DATA && field->role != BW_ROLE_VIEW) ||
            (field->shape->kind < BW_KIND_STRING && random_below(log, 4) != 0) ||
            (field->role == BW_ROLE_VIEW && random_below(log, 2) != 0) ||
            bw_field_get(field, owner, &items, arena, NULL) != BW_OK || items.count == 0)
            continue;
        const size_t index = random_below(log, (uint32_t)items.count);
        if (field->role == BW_ROLE_DATA && field->repeat == BW_LIST && random_below(log, 3) == 0)
            REQUIRE(bw_list_remove((char *)owner + field->offset, index, field->shape->size));
        else
            edit_value(log,
                       bw_resolve(field->shape, (char *)items.data + index * field->shape->size),
                       arena);
    }
}

static void record_tree(transcript *log, const bw_format *format, bw_bytes input, void *root,
                        bw_arena *arena) {
    bw_error error;
    bw_bytes out;
    REQUIRE(format->write(root, &out, arena, &error) == BW_OK);
    REQUIRE(out.size == input.size && memcmp(out.data, input.data, out.size) == 0);
    REQUIRE(bw_print(format->root, root, log->stream, &(bw_print_options){.arena = arena}) ==
            BW_OK);
    log->accepted++;

    edit_struct(log, format->root, root, arena);
    if (format->write(root, &out, arena, &error) == BW_OK)
        record_bytes(log, out);
    else
        record_error(log, &error);
}

void record(transcript *log, const bw_format *format, bw_bytes input) {
    bw_arena arena = {0};
    bw_error error;
    void *root = NULL;
    fprintf(log->stream, "== %s ", format->id);
    record_bytes(log, input);
    if (format->read(&root, input.data, input.size, &arena, &error) == BW_OK)
        record_tree(log, format, input, root, &arena);
    else
        record_error(log, &error);
    bw_arena_free(&arena);
}
