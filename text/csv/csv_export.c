/* Writes one table of a tree as a sheet. */
#include "../shared/lookup.h"
#include "cells.h"
#include "columns.h"
#include "print/number.h"

#include <bytewright/csv.h>

typedef struct exporter {
    bw_text *text;
    const bw_csv_options *options;
    bw_table_choice choice;
    bw_columns columns;
    bw_sink sink;
    bw_arena *arena, scratch;
    bw_error *error;

    /* By column. */
    bw_value *values; /* of the record in hand */
    bool *in_use;     /* by some record of the file */
    bool *listed;

    size_t *order, order_count; /* the columns to write */
    size_t values_in_use, rows;
} exporter;

static void gather(const exporter *out, size_t index, char *member) {
    const bw_node *nodes = out->columns.nodes, *node = &nodes[index];
    if (node->column != BW_NONE) {
        out->values[node->column] = (bw_value){node->shape, member};
        return;
    }
    const bool is_switch = node->shape->kind == BW_KIND_SWITCH;
    char *owner = is_switch || node->left_out ? member : bw_resolve(node->shape, member).data;
    uint32_t tag = 1;
    for (size_t i = index + 1; owner && i < node->end; i = nodes[i].end, tag++) {
        if (is_switch ? tag != *(const uint32_t *)(void *)member
                      : !bw_member_present(nodes[i].field, owner))
            continue;
        if (nodes[i].column != BW_NONE)
            out->values[nodes[i].column] = (bw_value){nodes[i].shape, owner + nodes[i].offset};
        else
            gather(out, i, owner + nodes[i].offset);
    }
}

static void gather_record(const exporter *out, void *record) {
    memset(out->values, 0, out->columns.value_count * sizeof *out->values);
    gather(out, 0, record);
}

/* Notes which columns the records of a list need. */
static bw_status note_columns(void *user, bw_position *positions) {
    exporter *out = user;
    const size_t depth = out->choice.table->depth;
    for (size_t i = 1; i <= depth; i++) {
        const bw_level *level = &out->columns.levels[i];
        if (level->table->key) {
            out->in_use[level->occurrence] |= positions[i].records.repeats;
            out->in_use[level->index] |= positions[i].records.keyless;
        }
    }
    const bw_records *records = &positions[depth].records;
    const size_t count = out->columns.value_count;
    for (size_t i = 0; i < records->items.count && out->values_in_use < count; i++) {
        if (!bw_choice_takes(&out->choice, bw_record_at(records, i)))
            continue;
        out->rows++;
        gather_record(out, bw_record_at(records, i));
        for (size_t column = 0; column < count; column++) {
            const bool is_new = out->values[column].data && !out->in_use[column];
            out->in_use[column] |= is_new;
            out->values_in_use += is_new;
        }
    }
    return BW_OK;
}

/* An empty table shows the columns that a new record would need. */
static void use_all(const exporter *out) {
    const bw_node *nodes = out->columns.nodes;
    for (size_t i = 0; i < out->columns.node_count;) {
        const bool is_case = i > 0 && !nodes[i].field;
        if (is_case && out->choice.only_type && nodes[i].shape->type != out->choice.only_type) {
            i = nodes[i].end;
            continue;
        }
        if (nodes[i].column != BW_NONE)
            out->in_use[nodes[i].column] = true;
        i++;
    }
}

static void list_column(exporter *out, size_t column) {
    if (column != BW_NONE && !out->listed[column]) {
        out->listed[column] = true;
        out->order[out->order_count++] = column;
    }
}

/* Whether a heading lies under a pattern such as `drops`, `drops[0]` or `drops[*].rate`. */
static bool lies_under(bw_str pattern, const char *heading) {
    for (size_t i = 0; i < pattern.size; i++) {
        if (pattern.data[i] == '*')
            heading += strspn(heading, "0123456789");
        else if (pattern.data[i] != *heading++)
            return false;
    }
    return *heading == '\0' || *heading == '.' || *heading == '[';
}

static bw_status list_requested(exporter *out, bw_str request) {
    const bw_columns *columns = &out->columns;
    bool known = false;
    for (size_t i = 0; i < columns->value_count; i++) {
        if (lies_under(request, columns->headings[i].data)) {
            known = true;
            if (out->in_use[i] || columns->headings[i].size == request.size)
                list_column(out, i);
        }
    }
    if (known)
        return BW_OK;
    const bw_heading heading = bw_heading_find(columns, request);
    if (heading.column == BW_NONE)
        return bw_heading_unknown(columns, request, out->error);
    if (heading.former)
        bw_note_rename(out->text, heading.former, heading.id);
    list_column(out, heading.column);
    return BW_OK;
}

static void list_identity(exporter *out) {
    for (size_t depth = 1; depth <= out->choice.table->depth; depth++) {
        const bw_level *level = &out->columns.levels[depth];
        if (level->table != out->choice.table || !out->choice.only_list)
            list_column(out, level->list);
        if (!level->table->key || out->in_use[level->index]) {
            list_column(out, level->index);
            continue;
        }
        list_column(out, level->key);
        if (out->in_use[level->occurrence])
            list_column(out, level->occurrence);
    }
}

static void reverse(size_t *items, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        const size_t item = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = item;
    }
}

static bw_status choose_columns(exporter *out) {
    for (const char *rest = out->options->columns; rest && *rest; rest += *rest == ',') {
        const bw_str request = bw_trimmed((bw_str){rest, strcspn(rest, ",")});
        if (request.size > 0)
            BW_PASS(list_requested(out, request));
        rest += strcspn(rest, ",");
    }
    const size_t requested = out->order_count;
    list_identity(out);
    /* The keys that were not asked for go in front. */
    reverse(out->order, requested);
    reverse(out->order + requested, out->order_count - requested);
    reverse(out->order, out->order_count);
    for (size_t i = 0; !out->options->columns && i < out->columns.value_count; i++) {
        if (out->in_use[i])
            list_column(out, i);
    }
    if (out->order_count == 0)
        return bw_error_set(out->error, BW_ERROR_TEXT, "the table `%s` has no columns",
                            out->choice.table->name);
    return BW_OK;
}

static char after_cell(const exporter *out, size_t cell) {
    if (cell + 1 == out->order_count)
        return '\n';
    return out->options->decimal_comma ? ';' : ',';
}

static void write_headings(exporter *out) {
    const bw_level *own = &out->columns.levels[out->choice.table->depth];
    bw_sink_text(&out->sink, out->options->bom ? "\xef\xbb\xbf" : "");
    for (size_t i = 0; i < out->order_count; i++) {
        const size_t column = out->order[i];
        if (out->choice.only_list && (column == own->index || column == own->key)) {
            bw_sink_text(&out->sink, out->choice.only_list->id);
            bw_sink_char(&out->sink, '.');
        }
        bw_sink_text(&out->sink, out->columns.headings[column].data);
        bw_sink_char(&out->sink, after_cell(out, i));
    }
}

static bw_status write_identity(exporter *out, size_t column, const bw_position *positions) {
    const bw_level *level = &out->columns.levels[1];
    const bw_position *at = &positions[1];
    while (column > level->index)
        level++, at++;
    if (column == level->list) {
        bw_cell_write_text(&out->sink, bw_str_from(at->records.field->id));
    } else if (column != level->key) {
        const size_t number =
            column == level->index ? at->index : at->records.keys[at->index].rank + 1;
        bw_sink_unsigned(&out->sink, number);
    } else if (at->records.keys[at->index].value.data) {
        return bw_cell_write(out->text, &out->sink, at->records.keys[at->index].value,
                             out->options->decimal_comma, out->error);
    }
    return BW_OK;
}

static bw_status write_list(void *user, bw_position *positions) {
    exporter *out = user;
    bw_position *own = &positions[out->choice.table->depth];
    for (own->index = 0; own->index < own->records.items.count; own->index++) {
        void *record = bw_record_at(&own->records, own->index);
        if (!bw_choice_takes(&out->choice, record))
            continue;
        gather_record(out, record);
        for (size_t i = 0; i < out->order_count; i++) {
            const size_t column = out->order[i];
            if (column >= out->columns.value_count)
                BW_PASS(write_identity(out, column, positions));
            else if (out->values[column].data)
                BW_PASS(bw_cell_write(out->text, &out->sink, out->values[column],
                                      out->options->decimal_comma, out->error));
            bw_sink_char(&out->sink, after_cell(out, i));
        }
        BW_PASS(bw_sink_status(&out->sink, out->error));
    }
    return BW_OK;
}

static bw_status write_sheet(exporter *out, const bw_type *type, void *root) {
    bw_arena *scratch = &out->scratch;
    const bw_table *tables = NULL;
    BW_PASS(bw_tables_find(type, &tables, scratch, out->error));
    BW_PASS(bw_table_choose(out->text, tables, out->options->table, root, &out->choice, scratch,
                            out->error));
    BW_PASS(bw_columns_make(&out->columns, out->choice.table, scratch, out->error));
    const size_t count = out->columns.count;
    out->values = bw_arena_items(scratch, count, sizeof *out->values);
    out->in_use = bw_arena_items(scratch, count, sizeof *out->in_use);
    out->listed = bw_arena_items(scratch, count, sizeof *out->listed);
    out->order = bw_arena_items(scratch, count, sizeof *out->order);
    if (!out->values || !out->in_use || !out->listed || !out->order)
        return bw_out_of_memory(out->error);

    bw_table_walk walk = {note_columns, out, true, out->arena, scratch, out->error};
    BW_PASS(bw_table_visit(&walk, &out->choice, root));
    if (out->rows == 0)
        use_all(out);
    BW_PASS(choose_columns(out));
    write_headings(out);
    walk.visit = write_list;
    return bw_table_visit(&walk, &out->choice, root);
}

bw_status bw_csv_export(bw_text *text, const bw_type *type, void *root,
                        const bw_csv_options *options, FILE *stream, bw_arena *arena,
                        bw_error *error) {
    exporter out = {.text = text,
                    .options = options,
                    .sink = {.stream = stream, .progress = text->progress},
                    .arena = arena,
                    .error = error};
    const bw_status status = write_sheet(&out, type, root);
    bw_arena_free(&out.scratch);
    return bw_sink_finish(&out.sink, status, error);
}
