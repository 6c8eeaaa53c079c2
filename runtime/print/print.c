/* Walks a tree and prints a field a line. Each print_ function starts after its value's heading,
 * and ends its last line. */
#include <bytewright/bytewright.h>

#ifndef BW_FREESTANDING
#include <bytewright/print.h>

#include <bytewright/internal/memo.h>

#include "../reflect/equal.h"
#include "number.h"
#include "row.h"

#include <bytewright/show.h>

enum { INDENT = 2, WIDEST_NAME = 40, NUMBERS_A_LINE = 10, BYTES_A_LINE = 16 };
enum { DEEPEST_VIEW = 64, MOST_REFUSALS = 8 };

typedef struct printer {
    bw_sink sink;
    bw_sink measure; /* for the widths of columns */
    bw_print_options options;
    bw_comparer alike;    /* for runs of equal items */
    const bw_type *named; /* the latest type, which `name_width` is for */
    size_t name_width;
    uint64_t instance_bytes; /* printed for the outermost instances that are done */
    uint64_t instance_start; /* where the open outermost instance began */
    size_t open_instances;
    size_t refusals; /* for passing a limit, each of which may have taken long */
} printer;

/* A struct that is being printed. */
typedef struct enclosing {
    const struct enclosing *outer;
    bw_value value;
} enclosing;

/* Where a value goes. */
typedef struct spot {
    const enclosing *inside;
    size_t indent;  /* of the lines below the heading */
    size_t padding; /* between the heading and a value on its line */
    bw_str stop;    /* the rest of the error's path, if it leads into this value */
    size_t failed;  /* with `stop`, in a list: the item that the path goes through */
} spot;

/* How the items of a list line up when each takes one line. */
typedef struct columns {
    size_t count; /* 0 when they take more */
    size_t widths[BW_ROW_FIELDS];
} columns;

static void print_value(printer *self, bw_value value, spot at);

static void put_coloured(printer *self, bw_colour colour, const char *text) {
    bw_show_colour(&self->sink, colour, &self->options);
    bw_show_text(&self->sink, bw_str_from(text));
    bw_show_colour(&self->sink, BW_COLOUR_NONE, &self->options);
}

static void put_count(printer *self, const char *before, size_t count, const char *after) {
    bw_show_colour(&self->sink, BW_COLOUR_REMARK, &self->options);
    bw_sink_text(&self->sink, before);
    bw_sink_unsigned(&self->sink, count);
    bw_sink_text(&self->sink, after);
    bw_show_colour(&self->sink, BW_COLOUR_NONE, &self->options);
}

static void put_name(printer *self, const char *name) {
    if (self->options.colour)
        put_coloured(self, BW_COLOUR_NAME, name);
    else
        bw_sink_text(&self->sink, name);
    bw_sink_char(&self->sink, ':');
}

static void print_remark(printer *self, bw_colour colour, const char *text, spot at) {
    bw_sink_spaces(&self->sink, at.padding);
    put_coloured(self, colour, text);
    bw_sink_char(&self->sink, '\n');
}

static size_t padding_to(size_t width, size_t used) {
    return (width > used ? width - used : 0) + 1;
}

/* How many items from `first` on are equal, counting it. */
static size_t run_length(printer *self, const bw_shape *shape, bw_items items, size_t first) {
    const bw_value value = bw_item_value(shape, items, first);
    size_t end = first + 1;
    while (end < items.count &&
           bw_values_equal(&self->alike, value, bw_item_value(shape, items, end)))
        end++;
    return end - first;
}

static void print_numbers(printer *self, const bw_shape *shape, bw_items items, spot at) {
    bw_sink_spaces(&self->sink, at.padding);
    bw_sink_char(&self->sink, '[');
    for (size_t i = 0, shown = 0; i < items.count && self->sink.status == BW_OK; shown++) {
        if (shown > 0) {
            bw_sink_write(&self->sink, shown % NUMBERS_A_LINE == 0 ? ",\n" : ", ", 2);
            bw_sink_spaces(&self->sink, shown % NUMBERS_A_LINE == 0 ? at.indent : 0);
        }
        bw_show_scalar(&self->sink, bw_item_value(shape, items, i), &self->options);
        const size_t run = run_length(self, shape, items, i);
        if (run > 3)
            put_count(self, " (x", run, ")");
        i += run > 3 ? run : 1;
    }
    bw_sink_write(&self->sink, "]\n", 2);
}

/* With the name, which a stand-in may change from row to row. */
static size_t cell_width(printer *self, const bw_type *type, const bw_field *field, void *row) {
    const bw_print_options plain = {0};
    bw_sink_clear(&self->measure);
    bw_show_scalar(&self->measure, (bw_value){field->shape, (char *)row + field->offset}, &plain);
    return strlen(bw_shown_as(type, field, row)->id) + (size_t)bw_sink_size(&self->measure);
}

static void measure_columns(printer *self, const bw_shape *shape, bw_items items, columns *table) {
    const void *previous = NULL;
    for (size_t i = 0; table->count > 0 && items.count > 1 && i < items.count; i++) {
        void *row = bw_item_value(shape, items, i).data;
        if (row && previous && memcmp(row, previous, shape->type->size) == 0)
            continue;
        previous = row;
        for (size_t column = 0; row && column < table->count; column++) {
            const bw_field *field = &shape->type->fields[column];
            const size_t width = cell_width(self, shape->type, field, row);
            if (width > table->widths[column] && width <= WIDEST_NAME + strlen(field->id))
                table->widths[column] = width;
        }
    }
}

/* Lack of memory says nothing about the file, so it ends the printing instead of being shown. */
static bool succeeded(printer *self, bw_status status) {
    if (status == BW_ERROR_MEMORY)
        bw_sink_fail(&self->sink, status);
    self->refusals += status == BW_ERROR_LIMIT;
    return status == BW_OK;
}

static bool may_evaluate(const printer *self) {
    return self->options.arena && self->refusals < MOST_REFUSALS;
}

static void put_error(printer *self, const bw_error *error) {
    put_coloured(self, BW_COLOUR_ERROR, "error: ");
    put_coloured(self, BW_COLOUR_ERROR, error->message);
}

static void print_row(printer *self, bw_value row, const columns *table, spot at) {
    const bw_type *type = row.shape->type;
    for (size_t i = 0; i < (may_evaluate(self) ? type->field_count : table->count); i++) {
        const bw_field *field = &type->fields[i];
        bw_items items;
        bw_error error;
        const bw_status status = bw_is_stand_in(field) ? BW_ABSENT
                                                       : bw_field_get(field, row.data, &items,
                                                                      self->options.arena, &error);
        if (status == BW_ABSENT)
            continue;
        bw_sink_spaces(&self->sink, at.padding);
        const char *name = bw_shown_as(type, field, row.data)->id;
        put_name(self, name);
        bw_sink_char(&self->sink, ' ');
        const uint64_t start = bw_sink_size(&self->sink);
        if (succeeded(self, status))
            bw_show_scalar(&self->sink, (bw_value){field->shape, items.data}, &self->options);
        else
            put_error(self, &error);
        size_t width = strlen(name) + (size_t)(bw_sink_size(&self->sink) - start);
        if (self->options.colour && i < table->count)
            width = cell_width(self, type, field, row.data);
        at.padding = padding_to(i < table->count ? table->widths[i] : 0, width) + 1;
    }
    bw_sink_char(&self->sink, '\n');
}

/* `[3]`, or `[3..59]` for a run. */
static size_t format_indices(char *text, size_t first, size_t count) {
    *text = '[';
    char *end = bw_format_unsigned(text + 1, first);
    if (count > 1) {
        end[0] = end[1] = '.';
        end = bw_format_unsigned(end + 2, first + count - 1);
    }
    *end++ = ']';
    *end = '\0';
    return (size_t)(end - text);
}

/* Starts the line of an item or run, and returns the place for its value. */
static spot begin_item(printer *self, size_t first, size_t count, size_t width, spot list) {
    char text[2 * BW_NUMBER_SIZE];
    const size_t size = format_indices(text, first, count);
    bw_sink_spaces(&self->sink, list.indent);
    put_name(self, text);
    return (spot){list.inside, list.indent + INDENT, padding_to(width, size), {NULL, 0}, 0};
}

static void print_items(printer *self, const bw_shape *shape, bw_items items, spot at) {
    char longest[2 * BW_NUMBER_SIZE];
    const size_t width = format_indices(longest, items.count > 0 ? items.count - 1 : 0, 1);
    columns table = {.count = shape->kind == BW_KIND_STRUCT ? bw_row_columns(shape->type) : 0};
    measure_columns(self, shape, items, &table);
    for (size_t i = 0, run; i < items.count && self->sink.status == BW_OK; i += run) {
        const bw_value value = bw_item_value(shape, items, i);
        run = run_length(self, shape, items, i);
        if (table.count > 0 && value.data)
            print_row(self, value, &table, begin_item(self, i, run, width, at));
        else
            print_value(self, value, begin_item(self, i, run, width, at));
    }
}

static void print_list(printer *self, const bw_shape *shape, bw_items items, spot at) {
    const bool cut = at.stop.data && at.failed < items.count, rest = cut && at.stop.size > 0;
    if (cut)
        items.count = at.failed;
    if (bw_is_numeric(shape) || (items.count == 0 && !rest)) {
        print_numbers(self, shape, items, at);
        return;
    }
    const size_t count = items.count + rest;
    bw_sink_spaces(&self->sink, at.padding);
    put_count(self, "(", count, count == 1 ? " item)" : " items)");
    bw_sink_char(&self->sink, '\n');
    print_items(self, shape, items, at);
    if (rest) {
        spot last = begin_item(self, items.count, 1, 0, at);
        last.stop = at.stop;
        print_value(self, bw_item_value(shape, items, items.count), last);
    }
}

static void print_member(printer *self, const bw_shape *shape, bw_items items, bool repeated,
                         spot at) {
    if (repeated)
        print_list(self, shape, items, at);
    else
        print_value(self, items.data ? bw_resolve(shape, items.data) : (bw_value){0}, at);
}

/* Why an instance's value is not printed here, or NULL. */
static const char *reason_to_skip(const bw_field *field, bw_items items, const enclosing *inside) {
    for (size_t i = 0; i < items.count && !bw_is_numeric(field->shape); i++) {
        const bw_value value = bw_item_value(field->shape, items, i);
        if (!value.data || value.shape->kind != BW_KIND_STRUCT)
            continue;
        if (field->role == BW_ROLE_VALUE)
            return "(refers to another part)";
        /* A struct that stores nothing differs only by its parameters, which cannot be seen. */
        const bw_type *type = value.shape->type;
        const bool stores = type->field_count > 0 && !bw_is_instance(&type->fields[0]);
        for (; inside && stores && field->repeat == BW_SINGLE; inside = inside->outer)
            if (bw_values_equal(&(bw_comparer){.scope = BW_SCOPE_STORED}, value, inside->value))
                return "(same as an enclosing part)";
    }
    return NULL;
}

static bool may_open_instance(const printer *self, spot at) {
    const uint64_t total = bw_sink_size(&self->sink);
    const uint64_t used =
        self->instance_bytes + (self->open_instances > 0 ? total - self->instance_start : 0);
    const uint64_t known = self->options.input_size > 0 ? self->options.input_size : total - used;
    return may_evaluate(self) && self->open_instances < DEEPEST_VIEW &&
           at.indent < (size_t)INDENT * BW_MAX_DEPTH && used < (UINT64_C(16) << 20) + 256 * known;
}

static void print_instance(printer *self, const bw_field *field, void *owner, spot at) {
    const bool allowed = may_open_instance(self, at);
    bw_items items = {0};
    bw_error error;
    const bw_status status =
        allowed ? bw_field_get(field, owner, &items, self->options.arena, &error) : BW_OK;
    if (status == BW_ABSENT)
        return;
    if (self->open_instances++ == 0)
        self->instance_start = bw_sink_size(&self->sink);
    bw_sink_spaces(&self->sink, at.indent - INDENT);
    put_name(self, field->id);
    const char *reason = allowed ? NULL : "(not shown; ask for it by its path)";
    if (!succeeded(self, status)) {
        bw_sink_spaces(&self->sink, at.padding);
        put_error(self, &error);
        bw_sink_char(&self->sink, '\n');
    } else if (reason || (reason = reason_to_skip(field, items, at.inside)) != NULL) {
        print_remark(self, BW_COLOUR_REMARK, reason, at);
    } else {
        print_member(self, field->shape, items, field->repeat != BW_SINGLE, at);
    }
    if (--self->open_instances == 0)
        self->instance_bytes += bw_sink_size(&self->sink) - self->instance_start;
}

/* Of the hints, only those that hold bytes of the file mean something to a reader. */
static void print_stored(printer *self, const bw_field *field, const char *name, void *owner,
                         spot at) {
    bw_items items = bw_member_items(field, owner);
    if (field->role != BW_ROLE_HINT
            ? !bw_member_present(field, owner)
            : (field->hint != BW_HINT_BYTES && field->hint != BW_HINT_TAIL) || self->options.stop ||
                  bw_field_held(field, owner, &items, NULL, NULL) != BW_OK)
        return;
    bw_sink_spaces(&self->sink, at.indent - INDENT);
    put_name(self, name);
    print_member(self, field->shape, items, field->repeat != BW_SINGLE, at);
}

static size_t widest_name(printer *self, const bw_type *type) {
    if (self->named == type)
        return self->name_width;
    self->named = type;
    self->name_width = 0;
    BW_EACH_FIELD(field, type) {
        const size_t size = strlen(field->id);
        if (size > self->name_width && size <= WIDEST_NAME && field->role != BW_ROLE_HINT)
            self->name_width = size;
    }
    return self->name_width;
}

static void print_fields(printer *self, bw_value value, spot at) {
    const bw_type *type = value.shape->type;
    const enclosing inside = {at.inside, value};
    const size_t width = widest_name(self, type);
    bw_str failed = {NULL, 0};
    size_t index = BW_NONE;
    if (at.stop.data)
        (void)bw_path_take(&at.stop, &failed, &index);
    BW_EACH_FIELD(field, type) {
        if (bw_is_stand_in(field))
            continue;
        /* A record that was cut short may lack what its stand-ins go by. */
        const char *name = (at.stop.data ? field : bw_shown_as(type, field, value.data))->id;
        const bw_str id = bw_str_from(name);
        const bool last = bw_same_bytes(id, failed);
        const spot below = {&inside, at.indent + INDENT, padding_to(width, id.size),
                            last ? at.stop : (bw_str){NULL, 0}, index};
        if (bw_is_instance(field) && self->options.arena)
            print_instance(self, field, value.data, below);
        else if (!bw_is_instance(field) && (!last || at.stop.size > 0 || index != BW_NONE))
            print_stored(self, field, name, value.data, below);
        if (last || self->sink.status != BW_OK)
            return;
    }
}

static void put_summary(printer *self, bw_value value, size_t padding) {
    bw_str text;
    if (!may_evaluate(self) || !succeeded(self, bw_type_text(value.shape->type, value.data, &text,
                                                             self->options.arena, NULL)))
        return;
    bw_sink_spaces(&self->sink, padding);
    bw_show_colour(&self->sink, BW_COLOUR_STRING, &self->options);
    bw_show_text(&self->sink, text);
    bw_show_colour(&self->sink, BW_COLOUR_NONE, &self->options);
}

static void print_value(printer *self, bw_value value, spot at) {
    if (!value.data) {
        print_remark(self, BW_COLOUR_REMARK, "(absent)", at);
    } else if (value.shape->kind == BW_KIND_STRUCT) {
        put_summary(self, value, at.padding);
        bw_sink_char(&self->sink, '\n');
        print_fields(self, value, at);
    } else {
        bw_sink_spaces(&self->sink, at.padding);
        bw_show_scalar(&self->sink, value, &self->options);
        bw_sink_char(&self->sink, '\n');
    }
}

/* A byte array that was asked for by itself is not cut. */
static void print_all_bytes(printer *self, bw_bytes bytes) {
    put_count(self, " (", bytes.size, " bytes)");
    for (size_t done = 0; done < bytes.size && self->sink.status == BW_OK; done += BYTES_A_LINE) {
        const size_t size = bytes.size - done < BYTES_A_LINE ? bytes.size - done : BYTES_A_LINE;
        bw_sink_text(&self->sink, "\n  ");
        bw_show_bytes(&self->sink, (bw_bytes){bytes.data ? bytes.data + done : NULL, size});
    }
    bw_sink_char(&self->sink, '\n');
}

static printer new_printer(FILE *stream, const bw_print_options *options) {
    printer self = {.sink.stream = stream};
    if (options)
        self.options = *options;
    if (self.options.stop)
        self.options.arena = NULL;
    self.alike = (bw_comparer){.scope = BW_SCOPE_STORED, .instances = self.options.arena != NULL};
    self.sink.progress = self.options.progress;
    return self;
}

static bw_str stop_of(const printer *self) {
    return self->options.stop ? bw_str_from(self->options.stop) : (bw_str){NULL, 0};
}

static bw_status finish(printer *self) {
    const bw_status measured = bw_sink_close(&self->measure, NULL);
    const bw_status written = bw_sink_close(&self->sink, NULL);
    return written != BW_OK ? written : measured;
}

bw_status bw_print(const bw_type *type, void *value, FILE *stream,
                   const bw_print_options *options) {
    const bw_shape shape = bw_type_shape(type);
    printer self = new_printer(stream, options);
    bw_memo memo, *outer = bw_start_memo(self.options.arena, &memo);
    print_fields(&self, (bw_value){&shape, value}, (spot){.stop = stop_of(&self)});
    bw_end_memo(self.options.arena, outer);
    return finish(&self);
}

bw_status bw_print_part(const char *name, const bw_shape *shape, bw_items items, bool repeated,
                        FILE *stream, const bw_print_options *options) {
    printer self = new_printer(stream, options);
    const bw_value value = repeated || !items.data ? (bw_value){0} : bw_resolve(shape, items.data);
    const spot at = {NULL, INDENT, 1, stop_of(&self), BW_NONE};
    bw_memo memo, *outer = bw_start_memo(self.options.arena, &memo);
    put_coloured(&self, BW_COLOUR_NAME, name);
    bw_sink_char(&self.sink, ':');
    if (value.data && value.shape->kind == BW_KIND_BYTES &&
        ((const bw_bytes *)value.data)->size > BYTES_A_LINE)
        print_all_bytes(&self, *(const bw_bytes *)value.data);
    else
        print_member(&self, shape, items, repeated, at);
    bw_end_memo(self.options.arena, outer);
    return finish(&self);
}

#endif
