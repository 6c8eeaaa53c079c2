/* Updates a tree from a sheet: row by row, and then list by list for what is added or removed. */
#include "sheet_lists.h"

#include <bytewright/save.h>
#include <bytewright/show.h>

#include <stdlib.h>

typedef struct importer {
    bw_sheet sheet;
    bw_sheet_list top;
    bw_csv_summary *summary;
} importer;

static bool repeats_headings(const bw_sheet *sheet) {
    for (size_t i = 0; i < sheet->width; i++) {
        const bw_str cell = i < sheet->rows.count ? sheet->rows.cells[i] : (bw_str){"", 0};
        if (!bw_same_bytes(bw_trimmed(cell), sheet->headings[i]))
            return false;
    }
    return true;
}

/* A separator inside a value, as in an unquoted 1,000, pushes the last cell out of its column. */
static bw_status check_width(const bw_sheet *sheet) {
    for (size_t i = 0; i < sheet->rows.count; i++) {
        if ((i < sheet->width && sheet->headings[i].size > 0) ||
            bw_trimmed(sheet->rows.cells[i]).size == 0)
            continue;
        sheet->error->line = sheet->rows.line;
        sheet->error->column = i + 1;
        return bw_error_set(&sheet->error->cause, BW_ERROR_TEXT,
                            "`%s` is under no heading; a value with a `%c` in it, such as a number "
                            "with a thousands separator, has to be in quotes",
                            bw_excerpt_of(sheet->rows.cells[i]).text, sheet->dialect.separator);
    }
    return BW_OK;
}

static bw_status update_record(importer *in, void *record) {
    size_t changed = 0;
    BW_PASS(bw_sheet_apply(&in->sheet, record, false, &changed));
    in->summary->cells += changed;
    ++*(changed > 0 ? &in->summary->updated : &in->summary->unchanged);
    return BW_OK;
}

static bw_status add_record(importer *in, const bw_row_place *found) {
    bw_sheet *sheet = &in->sheet;
    const bw_field *field = found->list->records.field;
    if (field->repeat != BW_LIST)
        return BW_SHEET_FAIL(sheet, BW_NONE, "this row adds a record, but `%s` always has %zu",
                             field->id, field->count);
    bw_list *additions = &found->list->additions;
    void *record = bw_arena_items(&sheet->scratch, 1, field->shape->size);
    bw_addition *entry =
        bw_list_insert(additions, additions->count, sizeof *entry, &sheet->scratch);
    if (!record || !entry)
        return bw_out_of_memory(&sheet->error->cause);
    *entry = (bw_addition){record, found->place, sheet->rows.line};
    in->summary->added++;
    size_t changed = 0;
    return bw_sheet_apply(sheet, record, true, &changed);
}

static bw_status take_row(importer *in, void *root) {
    bw_sheet *sheet = &in->sheet;
    BW_PASS(check_width(sheet));
    if (!sheet->choice.table->parent) {
        if (in->summary->updated + in->summary->unchanged > 0)
            return BW_SHEET_FAIL(sheet, BW_NONE, "the table `%s` has just one row",
                                 sheet->choice.table->name);
        return update_record(in, root);
    }
    bw_row_place found;
    BW_PASS(bw_sheet_locate(sheet, &in->top, &found));
    found.list->rows++;
    if (found.index == BW_NONE)
        return add_record(in, &found);
    found.list->lines[found.index] = sheet->rows.line;
    return update_record(in, bw_record_at(&found.list->records, found.index));
}

/* Rows pair with records of one key in order, which is a guess if there are fewer of them. */
static bw_status check_occurrences(importer *in, const bw_sheet_list *list) {
    bw_sheet *sheet = &in->sheet;
    for (size_t i = 0; list->records.repeats && i < list->records.items.count; i++) {
        const size_t count = list->records.keys[i].count;
        if (list->met[i] == 0 || list->met[i] >= count)
            continue;
        sheet->rows.line = list->lines[i];
        return BW_SHEET_FAIL(sheet, sheet->columns.levels[sheet->choice.table->depth].key,
                             "%zu records have this key; say which in a column `_occurrence`",
                             count);
    }
    return BW_OK;
}

static int by_place(const void *left, const void *right) {
    const bw_addition *first = left, *second = right;
    if (first->place != second->place)
        return first->place < second->place ? -1 : 1;
    return first->line < second->line ? -1 : 1;
}

static bool is_pruned(const importer *in, const bw_sheet_list *list, const bw_records *records,
                      size_t index) {
    const bw_table_choice *choice = &in->sheet.choice;
    return in->sheet.options->prune && !(list && list->lines[index]) &&
           (!choice->only_list || choice->only_list == records->field) &&
           bw_choice_takes(choice, bw_record_at(records, index));
}

static bw_status rebuild_list(void *user, bw_position *positions) {
    importer *in = user;
    const bw_position *at = &positions[in->sheet.choice.table->depth];
    const bw_field *field = at->records.field;
    const bw_sheet_list *list = bw_sheet_list_at(&in->sheet, &in->top, positions);
    if (list)
        BW_PASS(check_occurrences(in, list));
    const bw_list additions = list ? list->additions : (bw_list){0};
    const size_t old_count = at->records.items.count, size = field->shape->size;
    size_t removed = 0;
    for (size_t i = 0; field->repeat == BW_LIST && i < old_count; i++)
        removed += is_pruned(in, list, &at->records, i);
    if (removed == 0 && additions.count == 0)
        return BW_OK;

    const size_t count = old_count - removed + additions.count;
    char *items = bw_arena_items(in->sheet.arena, count, size), *next = items;
    if (!items)
        return bw_out_of_memory(&in->sheet.error->cause);
    if (additions.count > 0)
        qsort(additions.items, additions.count, sizeof(bw_addition), by_place);
    const bw_addition *added = additions.items;
    for (size_t i = 0, taken = 0; i <= old_count; i++) {
        for (; taken < additions.count && (i == old_count || added[taken].place <= i); next += size)
            memcpy(next, added[taken++].record, size);
        if (i < old_count && !is_pruned(in, list, &at->records, i)) {
            memcpy(next, bw_record_at(&at->records, i), size);
            next += size;
        }
    }
    *(bw_list *)bw_member(field, at->owner) = (bw_list){items, count, count};
    in->summary->removed += removed;
    return BW_OK;
}

static size_t count_columns(const bw_sheet *sheet, size_t index, size_t *seen, size_t mark) {
    size_t count = 0;
    for (size_t i = index; i < sheet->columns.nodes[index].end; i++) {
        const size_t column = sheet->columns.nodes[i].column;
        if (bw_sheet_has(sheet, column) && seen[sheet->cell_of[column]] != mark) {
            seen[sheet->cell_of[column]] = mark;
            count++;
        }
    }
    return count;
}

/* A sheet whose columns all belong to one case of a switch says nothing about other records. */
static const bw_type *sole_case(const bw_sheet *sheet) {
    const bw_node *nodes = sheet->columns.nodes;
    size_t index = 0;
    if (nodes[0].shape->kind != BW_KIND_SWITCH) {
        for (index = 1; index < nodes[0].end; index = nodes[index].end) {
            if (nodes[index].shape->kind == BW_KIND_SWITCH && nodes[index].item == BW_NONE)
                break;
        }
    }
    if (index == nodes[0].end || !sheet->has_cells[index])
        return NULL;
    /* The rows have been read, so their marks are free; no line has these numbers. */
    const size_t all = count_columns(sheet, index, sheet->read_in, BW_NONE - index);
    const bw_type *sole = NULL;
    size_t fitting = 0;
    for (size_t i = index + 1; i < nodes[index].end; i = nodes[i].end) {
        if (count_columns(sheet, i, sheet->read_in, BW_NONE - i) == all) {
            sole = nodes[i].shape->type;
            fitting++;
        }
    }
    return fitting == 1 ? sole : NULL;
}

/* Only a write shows whether a changed length is kept. It comes before lists are rebuilt, which
 * moves their records. */
static bw_status check_governed(bw_sheet *sheet, void *root) {
    bw_error *error = &sheet->error->cause;
    bw_bytes bytes;
    if (sheet->governed.values.count == 0)
        return BW_OK;
    BW_PASS(bw_save(sheet->governed.format, root, NULL, &bytes, sheet->arena, error));
    const bw_governed_value *lost =
        bw_governed_check(&sheet->governed, (bw_tree){root, sheet->arena}, "", error);
    if (!lost)
        return BW_OK;
    sheet->error->line = lost->line;
    sheet->error->column = lost->column;
    return error->status;
}

static bw_status import_sheet(importer *in, const bw_type *type, void *root, bw_bytes bytes) {
    bw_sheet *sheet = &in->sheet;
    BW_PASS(bw_sheet_open(sheet, type, root, bytes));
    snprintf(in->summary->table, sizeof in->summary->table, "%s",
             sheet->choice.only_list ? sheet->choice.only_list->id : sheet->choice.table->name);
    bw_status status = BW_OK;
    while ((status = bw_rows_next(&sheet->rows, sheet->error)) == BW_OK) {
        if (!repeats_headings(sheet))
            BW_PASS(take_row(in, root));
    }
    BW_PASS(status == BW_ABSENT ? check_governed(sheet, root) : status);
    if (!sheet->choice.table->parent)
        return BW_OK;
    if (!sheet->options->table)
        sheet->choice.only_type = sole_case(sheet);
    /* A row may name another list than the one chosen, and its record must not be dropped. */
    bw_table_choice every_list = {sheet->choice.table, NULL, NULL};
    const bw_table_walk walk = {rebuild_list,        in, false, NULL, &sheet->scratch,
                                &sheet->error->cause};
    return bw_table_visit(&walk, &every_list, root);
}

bw_status bw_csv_import(bw_text *text, const bw_format *format, void *root, bw_bytes sheet,
                        const bw_csv_options *options, bw_csv_summary *summary, bw_arena *arena,
                        bw_text_error *error) {
    bw_text_error unwanted;
    importer in = {.sheet = {.text = text,
                             .options = options,
                             .governed.format = format,
                             .arena = arena,
                             .error = error ? error : &unwanted},
                   .top.records.items = {root, 1},
                   .summary = summary};
    *summary = (bw_csv_summary){0};
    *in.sheet.error = (bw_text_error){0};
    const bw_status status = import_sheet(&in, format->root, root, sheet);
    if (in.sheet.is_open)
        bw_rows_close(&in.sheet.rows);
    bw_arena_free(&in.sheet.scratch);
    bw_arena_free(&in.sheet.governed.scratch);
    return status;
}
