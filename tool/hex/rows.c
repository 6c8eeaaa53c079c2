/* Formats the lines of `bytewright hex`. */
#include "rows.h"

#include <bytewright/show.h>

/* A field's own line has room for any number. Longer fields go on in lines of bytes alone. */
enum { FIRST_BYTES = 8, MORE_BYTES = 16 };

#define FAINT "\033[2m"
#define CYAN "\033[36m"
#define YELLOW "\033[33m"
#define PLAIN "\033[0m"

static void set_colour(hex_rows *rows, const char *colour) {
    if (rows->options.colour)
        bw_sink_text(&rows->sink, colour);
}

static char *put_hex(char *out, size_t value, unsigned digits) {
    while (digits-- > 0)
        *out++ = "0123456789ABCDEF"[(value >> (4 * digits)) & 15];
    return out;
}

static void print_bytes(hex_rows *rows, size_t offset, size_t count) {
    const size_t file_size = rows->file->input.size;
    set_colour(rows, FAINT);
    bw_sink_text(&rows->sink, "0x");
    bw_sink_commit(&rows->sink, put_hex(bw_sink_reserve(&rows->sink), offset,
                                        file_size >> 24   ? 8
                                        : file_size >> 16 ? 6
                                                          : 4));
    set_colour(rows, PLAIN);
    char *out = bw_sink_reserve(&rows->sink);
    *out++ = ' ';
    for (size_t i = 0; i < count; i++) {
        *out++ = ' ';
        out = put_hex(out, rows->file->input.data[offset + i], 2);
    }
    bw_sink_commit(&rows->sink, out);
}

static void start_row(hex_rows *rows, size_t offset, size_t size) {
    const size_t count = size < FIRST_BYTES ? size : FIRST_BYTES;
    print_bytes(rows, offset, count);
    bw_sink_spaces(&rows->sink, 3 * (FIRST_BYTES - count) + 2);
}

/* Ends the line and prints the other bytes. As in od, `*` stands for lines like the one before. */
static void finish_row(hex_rows *rows, size_t offset, size_t size) {
    bool folding = false;
    bw_sink_char(&rows->sink, '\n');
    for (size_t done = FIRST_BYTES; done < size && rows->sink.status == BW_OK; done += MORE_BYTES) {
        const uint8_t *line = rows->file->input.data + offset + done;
        const size_t count = size - done < MORE_BYTES ? size - done : MORE_BYTES;
        const bool repeats = done > FIRST_BYTES && count == MORE_BYTES &&
                             memcmp(line, line - MORE_BYTES, MORE_BYTES) == 0;
        if (!repeats)
            print_bytes(rows, offset + done, count);
        if (!repeats || !folding)
            bw_sink_text(&rows->sink, repeats ? "*\n" : "\n");
        folding = repeats;
    }
}

/* Fields come in order, so a search that starts at the last one found ends at once. */
static const bw_field *next_field(const bw_type *type, bw_str id, size_t *last) {
    for (size_t tried = 0; tried < type->field_count; tried++) {
        const size_t index = (*last + tried) % type->field_count;
        const bw_field *field = &type->fields[index];
        if (strncmp(field->id, id.data, id.size) == 0 && field->id[id.size] == '\0') {
            *last = index;
            return field;
        }
    }
    return NULL;
}

/* The value at a trace's path. `*terminator` tells of an index past the items of its list. */
static bw_value value_at(hex_rows *rows, const char *path, bool *terminator) {
    const size_t depths = sizeof rows->last_field / sizeof *rows->last_field;
    const bw_shape root = bw_type_shape(rows->file->format->root);
    bw_value value = {&root, rows->file->root};
    bw_str rest = bw_str_from(path), id;
    for (size_t depth = 0, index; bw_path_take(&rest, &id, &index); depth++) {
        const bw_field *field =
            bw_holds_struct(value)
                ? next_field(value.shape->type, id, &rows->last_field[depth % depths])
                : NULL;
        bw_items items;
        if (!field || bw_field_get(field, value.data, &items, &rows->file->arena, NULL) != BW_OK)
            return (bw_value){0};
        index = index == BW_NONE ? 0 : index;
        *terminator = index >= items.count;
        if (*terminator)
            return (bw_value){0};
        value = bw_item_value(field->shape, items, index);
    }
    return value;
}

void print_field_row(hex_rows *rows, const bw_trace_event *event) {
    const size_t size = event->processed ? 0 : event->size, length = strlen(event->path);
    bool terminator = false;
    const bw_value value = value_at(rows, event->path, &terminator);
    const bool scalar = value.data && value.shape->kind != BW_KIND_STRUCT;
    start_row(rows, event->offset, size);
    set_colour(rows, CYAN);
    bw_sink_write(&rows->sink, event->path, length);
    set_colour(rows, PLAIN);
    if (scalar || terminator)
        bw_sink_spaces(&rows->sink,
                       2 + (length < rows->path_width ? rows->path_width - length : 0));
    if (scalar)
        bw_show_scalar(&rows->sink, value, &rows->options);
    else if (terminator)
        bw_sink_text(&rows->sink, "(ends the list)");
    finish_row(rows, event->offset, size);
}

void print_gap_row(hex_rows *rows, size_t offset, size_t size, const char *remark) {
    char text[64];
    snprintf(text, sizeof text, "(%s: %zu byte%s)", remark, size, size == 1 ? "" : "s");
    start_row(rows, offset, size);
    set_colour(rows, YELLOW);
    bw_sink_text(&rows->sink, text);
    set_colour(rows, PLAIN);
    finish_row(rows, offset, size);
}
