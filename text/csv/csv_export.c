/* Writes one table of a tree as a sheet. */
#include "../common/lookup.h"
#include "cells.h"
#include "columns.h"
#include "print/number.h"
#include "stamp.h"

#include <bytewright/csv.h>

/* The last cell of a column that tells which record a row is. Those of a parent come again and
 * again. */
typedef struct spelling {
    const bw_entry *of;
    bw_sink text;
} spelling;

typedef struct exporter {
    bw_text *text;
    const bw_csv_options *options;
    bw_table_choice choice;
    bool has_twin;
    bw_columns columns;
    bw_sink sink;
    bw_censuses all;
    bw_stamp stamp;
    bw_arena scratch;
    bw_error *error;

    /* By column. */
    bw_value *values; /* of the record in hand */
    bool *in_use;     /* by some record of the file */
    size_t *cell_of;  /* BW_NONE unless it is written */

    spelling *spellings;        /* for the columns after the values */
    size_t *order, order_count; /* the columns to write */
    size_t values_in_use, rows;
} exporter;

/* Notes which columns the records of a list need. */
static bw_status note_columns(exporter *out, const bw_roll *roll) {
    if (roll->parent)
        out->in_use[out->columns.levels[out->choice.table->depth].index] |= !roll->keyed;
    for (const bw_entry *at = roll->parent; at && at->roll->parent; at = at->roll->parent) {
        const bw_level *level = &out->columns.levels[at->roll->census->table->depth];
        BW_PASS(bw_roll_tally(&out->all, at->roll));
        out->in_use[level->index] |= !at->roll->keyed || at->shares_name;
    }
    const size_t count = out->columns.value_count;
    for (size_t i = 0; i < roll->count && out->values_in_use < count; i++) {
        if (!roll->entries[i].chosen)
            continue;
        out->rows++;
        bw_columns_gather(&out->columns, roll->entries[i].record, NULL, out->values);
        for (size_t column = 0; column < count; column++) {
            const bool is_new = out->values[column].data && !out->in_use[column];
            out->in_use[column] |= is_new;
            out->values_in_use += is_new;
        }
    }
    return BW_OK;
}

/* A sheet may have a column to set a value instance, but an export never does. */
static bool is_only_set(const bw_node *node) {
    return node->field && node->field->role == BW_ROLE_VALUE && !bw_is_stand_in(node->field);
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
        if (nodes[i].column != BW_NONE && !is_only_set(&nodes[i]))
            out->in_use[nodes[i].column] = true;
        i++;
    }
}

static bool has_two_names(const bw_node *node) {
    return node->field &&
           ((node->field->flags & BW_FIELD_STOOD_FOR) || bw_is_stand_in(node->field));
}

/* A row may be changed to any kind of record, so a struct shows all its stand-ins. */
static void use_stand_ins(const exporter *out) {
    const bw_node *nodes = out->columns.nodes;
    for (size_t parent = 0; parent < out->columns.node_count; parent++) {
        bool any = false;
        for (size_t i = parent + 1; i < nodes[parent].end; i = nodes[i].end)
            any |= has_two_names(&nodes[i]) && out->in_use[nodes[i].column];
        for (size_t i = parent + 1; any && i < nodes[parent].end; i = nodes[i].end)
            if (has_two_names(&nodes[i]))
                out->in_use[nodes[i].column] = true;
    }
}

static void list_column(exporter *out, size_t column) {
    if (column != BW_NONE && out->cell_of[column] == BW_NONE) {
        out->cell_of[column] = out->order_count;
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
    if (heading.column != columns->stamp)
        list_column(out, heading.column);
    return BW_OK;
}

static void list_identity(exporter *out) {
    for (size_t depth = 1; depth <= out->choice.table->depth; depth++) {
        const bw_level *level = &out->columns.levels[depth];
        if (level->table != out->choice.table || !out->choice.only_list)
            list_column(out, level->list);
        list_column(out, level->key);
        if (!level->table->key || out->in_use[level->index])
            list_column(out, level->index);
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
    for (const bw_node *node = out->columns.nodes;
         node < out->columns.nodes + out->columns.node_count; node++)
        if (is_only_set(node) && out->cell_of[node->column] != BW_NONE &&
            !out->in_use[node->column])
            return bw_error_set(out->error, BW_ERROR_TEXT,
                                "`%s` cannot be a column: it is computed from other data",
                                node->field->id);
    if (out->order_count == 0)
        return bw_error_set(out->error, BW_ERROR_TEXT, "the table `%s` has no columns",
                            out->choice.table->name);
    for (size_t depth = 1; depth < out->choice.table->depth; depth++)
        list_column(out, out->columns.levels[depth].name);
    list_column(out, out->columns.stamp);
    return BW_OK;
}

static char after_cell(const exporter *out, size_t cell) {
    if (cell + 1 == out->order_count)
        return '\n';
    return out->options->decimal_comma ? ';' : ',';
}

static void write_remarks(exporter *out) {
    if ((out->stamp.flags & BW_STAMP_SOME_ROWS) &&
        (out->choice.condition.size > 0 || out->choice.outer))
        bw_sink_text(&out->sink, BW_PART_SUFFIX);
    if (out->has_twin) {
        bw_sink_char(&out->sink, '@');
        bw_table_spell(&out->sink, out->choice.table);
    }
    const char *encoding = out->text->encoding;
    bw_sink_text(&out->sink, encoding ? "~" : "");
    while (encoding && *encoding && !strchr(",;|\"\t\r\n", *encoding))
        bw_sink_char(&out->sink, *encoding++);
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
        if (column == out->columns.stamp)
            write_remarks(out);
        bw_sink_char(&out->sink, after_cell(out, i));
    }
}

static bw_status spell_identity(const exporter *out, bw_sink *sink, const bw_level *level,
                                size_t column, const bw_entry *entry) {
    const bw_field *field = NULL;
    bw_value value = {0};
    if (column == level->list)
        bw_cell_write_text(sink, bw_str_from(entry->roll->field->id));
    else if (column == level->index)
        bw_sink_unsigned(sink, bw_entry_index(entry));
    else if (column == level->name)
        value = bw_record_name(bw_resolve(level->table->shape, entry->record), &field);
    else if (column == level->key && entry->roll->keyed)
        value = bw_entry_name(entry);
    if (!value.data)
        return BW_OK;
    return bw_cell_write(out->text, sink, value, out->options->decimal_comma, out->error);
}

static bw_status write_identity(exporter *out, size_t column, const bw_entry *entry) {
    const bw_level *level = &out->columns.levels[out->choice.table->depth];
    if (column == out->columns.stamp) {
        bw_stamp_record(&out->stamp, entry);
        if (out->stamp.flags & BW_STAMP_SOME_COLUMNS)
            out->stamp.shown = bw_columns_digest(&out->columns, out->values, out->cell_of);
        bw_stamp_write(&out->sink, &out->stamp, level->table);
        return BW_OK;
    }
    for (; level->table->depth > 1 && column <= level[-1].index; level--)
        entry = entry->roll->parent;
    if (level->table == out->choice.table)
        return spell_identity(out, &out->sink, level, column, entry);
    spelling *last = &out->spellings[column - out->columns.value_count];
    if (last->of != entry) {
        last->of = entry;
        bw_sink_clear(&last->text);
        BW_PASS(spell_identity(out, &last->text, level, column, entry));
    }
    const bw_str text = bw_sink_contents(&last->text);
    bw_sink_write(&out->sink, text.data, text.size);
    return last->text.status == BW_OK ? BW_OK : bw_out_of_memory(out->error);
}

static bw_status write_list(exporter *out, bw_roll *roll) {
    BW_PASS(bw_stamp_list(&out->stamp, &out->all, roll));
    for (const bw_entry *entry = roll->entries; entry < roll->entries + roll->count; entry++) {
        if (!entry->chosen)
            continue;
        bw_columns_gather(&out->columns, entry->record, out->cell_of, out->values);
        for (size_t i = 0; i < out->order_count; i++) {
            const size_t column = out->order[i];
            if (column >= out->columns.value_count)
                BW_PASS(write_identity(out, column, entry));
            else if (out->values[column].data)
                BW_PASS(bw_cell_write(out->text, &out->sink, out->values[column],
                                      out->options->decimal_comma, out->error));
            bw_sink_char(&out->sink, after_cell(out, i));
        }
        BW_PASS(bw_sink_status(&out->sink, out->error));
    }
    return BW_OK;
}

static bw_status choose_table(exporter *out, const bw_type *type, bw_census **census) {
    bw_arena *scratch = &out->scratch;
    const bw_table *tables = NULL;
    BW_PASS(bw_tables_find(type, &tables, scratch, out->error));
    BW_PASS(bw_table_choose(out->text, tables, out->options->table, out->all.tree.root,
                            &out->choice, scratch, out->error));
    out->has_twin = bw_table_has_twin(tables, out->choice.table);
    BW_PASS(bw_columns_make(&out->columns, out->choice.table, scratch, out->error));
    const size_t count = out->columns.count;
    out->values = bw_arena_items(scratch, count, sizeof *out->values);
    out->in_use = bw_arena_items(scratch, count, sizeof *out->in_use);
    out->cell_of = bw_arena_items(scratch, count, sizeof *out->cell_of);
    out->order = bw_arena_items(scratch, count, sizeof *out->order);
    out->spellings = bw_arena_items(scratch, count - out->columns.value_count, sizeof(spelling));
    out->stamp.levels =
        bw_arena_items(scratch, out->choice.table->depth + 1, sizeof *out->stamp.levels);
    if (!out->values || !out->in_use || !out->cell_of || !out->order || !out->spellings ||
        !out->stamp.levels)
        return bw_out_of_memory(out->error);
    for (size_t i = 0; i < count; i++)
        out->cell_of[i] = BW_NONE;
    BW_PASS(bw_census_of(&out->all, out->choice.table, census));
    BW_PASS(bw_census_choose(&out->all, *census, &out->choice, &out->stamp.scope));
    out->stamp.flags = (out->options->columns ? BW_STAMP_SOME_COLUMNS : 0U) |
                       (out->stamp.scope != (*census)->whole ? BW_STAMP_SOME_ROWS : 0U);
    return BW_OK;
}

static bw_status write_sheet(exporter *out, const bw_type *type) {
    bw_census *census = NULL;
    BW_PASS(choose_table(out, type, &census));
    for (size_t i = 0; i < census->taken; i++) {
        if (bw_census_roll(census, i)->chosen)
            BW_PASS(note_columns(out, bw_census_roll(census, i)));
    }
    if (out->rows == 0)
        use_all(out);
    use_stand_ins(out);
    BW_PASS(choose_columns(out));
    write_headings(out);
    for (size_t i = 0; i < census->taken; i++) {
        if (bw_census_roll(census, i)->chosen)
            BW_PASS(write_list(out, bw_census_roll(census, i)));
    }
    return BW_OK;
}

bw_status bw_csv_export(bw_text *text, const bw_type *type, void *root,
                        const bw_csv_options *options, FILE *stream, bw_arena *arena,
                        bw_error *error) {
    exporter out = {.text = text,
                    .options = options,
                    .sink = {.stream = stream, .progress = text->progress},
                    .all = {text, {root, arena}, &out.scratch, error, NULL},
                    .error = error};
    const bw_status status = write_sheet(&out, type);
    for (size_t i = 0; out.spellings && i < out.columns.count - out.columns.value_count; i++)
        (void)bw_sink_close(&out.spellings[i].text, NULL);
    bw_arena_free(&out.scratch);
    return bw_sink_finish(&out.sink, status, error);
}
