/* Finds the record that a row stands for, by the keys or positions of it and of its parents. */
#include "sheet_lists.h"

#include "../shared/lookup.h"
#include "cells.h"

#include <bytewright/show.h>

static size_t inner_slot(const bw_table *table, size_t record, const bw_field *field) {
    size_t list = 0;
    while (table->lists[list] != field)
        list++;
    return record * table->list_count + list;
}

const bw_sheet_list *bw_sheet_list_at(const bw_sheet *sheet, const bw_sheet_list *top,
                                      const bw_position *positions) {
    const bw_sheet_list *list = top;
    for (size_t depth = 1; list && depth <= sheet->choice.table->depth; depth++) {
        const size_t slot = inner_slot(sheet->columns.levels[depth].table,
                                       positions[depth - 1].index, positions[depth].records.field);
        list = list->inner ? list->inner[slot] : NULL;
    }
    return list;
}

static bw_status start_list(bw_sheet *sheet, const bw_field *field, void *owner,
                            bw_sheet_list **list) {
    bw_arena *scratch = &sheet->scratch;
    const bw_items items = bw_member_items(field, owner);
    *list = bw_arena_alloc(scratch, sizeof **list);
    size_t *counts = bw_arena_items(scratch, items.count, (field->key ? 2 : 1) * sizeof *counts);
    if (!*list || !counts)
        return bw_out_of_memory(&sheet->error->cause);
    **list = (bw_sheet_list){.lines = counts, .met = counts + items.count, .next_place = BW_NONE};
    /* If the file cannot have this list, the writer says so. */
    bw_member_set_present(field, owner, true);
    return bw_records_index(&(*list)->records, field, items, sheet->arena, scratch,
                            &sheet->error->cause);
}

static bw_status need_column(const bw_sheet *sheet, size_t column) {
    return BW_SHEET_FAIL(sheet, BW_NONE,
                         "the sheet needs the column `%s`, to tell which record each row is",
                         sheet->columns.headings[column].data);
}

static bw_status choose_list(bw_sheet *sheet, const bw_level *level, const bw_field **field) {
    const bw_table *table = level->table;
    const bw_field *only = table == sheet->choice.table ? sheet->choice.only_list : NULL;
    *field = only ? only : table->lists[0];
    if (!bw_sheet_has(sheet, level->list))
        return only || table->list_count == 1 ? BW_OK : need_column(sheet, level->list);
    const bw_str name = bw_cell_unguard(bw_trimmed(bw_sheet_cell(sheet, level->list)));
    bw_suggestion nearest = {.name = name};
    for (size_t i = 0; i < 2 * table->list_count; i++) {
        const bool exactly = i < table->list_count;
        *field = table->lists[exactly ? i : i - table->list_count];
        if (exactly ? bw_name_is(name, (*field)->id) : bw_name_alike(name, (*field)->id))
            return BW_OK;
    }
    const bw_field *renamed = bw_field_find(sheet->text, table->route->type, name);
    for (size_t i = 0; i < table->list_count; i++) {
        *field = table->lists[i];
        if (*field == renamed)
            return BW_OK;
        bw_suggest(&nearest, (*field)->id);
    }
    bw_error_set(&sheet->error->cause, BW_ERROR_TEXT, "`%s` is not a list such as `%s` or `%s`",
                 bw_excerpt_of(name).text, table->lists[0]->id, table->lists[1]->id);
    bw_suggestion_append(&nearest, &sheet->error->cause);
    return bw_sheet_blame(sheet, level->list, BW_ERROR_TEXT);
}

/* Reads an index or an occurrence. It is BW_NONE for an empty cell or a missing column. */
static bw_status read_count(bw_sheet *sheet, size_t column, size_t *count) {
    static const bw_shape shape = {.kind = BW_KIND_UNSIGNED, .bits = 31, .size = sizeof(uint32_t)};
    uint32_t value = 0;
    *count = BW_NONE;
    if (bw_trimmed(bw_sheet_cell(sheet, column)).size == 0)
        return BW_OK;
    BW_PASS(bw_sheet_read(sheet, column, (bw_value){&shape, &value}));
    *count = value;
    return BW_OK;
}

static bw_status find_by_key(bw_sheet *sheet, const bw_level *level, bw_row_place *found) {
    const bw_records *records = &found->list->records;
    bw_scalar_room room = {0};
    const bw_value value = {level->table->key->shape, &room};
    size_t occurrence = BW_NONE;
    BW_PASS(bw_sheet_read(sheet, level->key, value));
    BW_PASS(read_count(sheet, level->occurrence, &occurrence));
    if (occurrence == 0)
        return BW_SHEET_FAIL(sheet, level->occurrence, "occurrences count from 1");
    const bw_str key = bw_scalar_bytes(value);
    const size_t count = bw_records_count(records, key);
    if (count == 0)
        return BW_OK;
    const bool is_own = level->table == sheet->choice.table;
    if (occurrence == BW_NONE && !is_own && count > 1)
        return BW_SHEET_FAIL(sheet, level->key, "%zu records have this key; say which in `%s`",
                             count, sheet->columns.headings[level->occurrence].data);
    if (occurrence == BW_NONE)
        occurrence = is_own ? ++found->list->met[bw_records_find(records, key, 0)] : 1;
    found->index = bw_records_find(records, key, occurrence - 1);
    if (!is_own || (found->index != BW_NONE && found->list->lines[found->index] == 0))
        return BW_OK;
    found->index = BW_NONE;
    if (sheet->text->note) {
        char line[256];
        snprintf(line, sizeof line, "line %zu adds another record whose %s is %s", sheet->rows.line,
                 level->table->key->id, bw_excerpt_of(bw_sheet_cell(sheet, level->key)).text);
        sheet->text->note(sheet->text->user, line);
    }
    return BW_OK;
}

/* A row with no index, or with one that an earlier row had, is a new record where it stands. */
static void place_by_index(size_t index, bw_row_place *found) {
    bw_sheet_list *list = found->list;
    const size_t count = list->records.items.count;
    if (index == BW_NONE) {
        found->place = list->next_place;
        return;
    }
    for (size_t i = 0; list->next_place == BW_NONE && i < list->additions.count; i++)
        ((bw_addition *)list->additions.items)[i].place = index;
    if (index < count && list->lines[index] == 0)
        found->index = index;
    found->place = list->next_place = index + 1;
}

static bw_status find_record(bw_sheet *sheet, const bw_level *level, bw_row_place *found) {
    const bw_records *records = &found->list->records;
    const bool is_own = level->table == sheet->choice.table;
    const bool has_keys = level->table->key && !records->keyless;
    if (has_keys && bw_sheet_has(sheet, level->key))
        return find_by_key(sheet, level, found);
    size_t index = is_own ? found->list->rows : 0;
    if (bw_sheet_has(sheet, level->index))
        BW_PASS(read_count(sheet, level->index, &index));
    else if (has_keys ? is_own || records->items.count != 1 : !is_own && records->items.count != 1)
        return need_column(sheet, has_keys ? level->key : level->index);
    if (is_own)
        place_by_index(index, found);
    else if (index < records->items.count)
        found->index = index;
    return BW_OK;
}

/* Moves `found` from a record to the list in it that the row names. */
static bw_status enter_list(bw_sheet *sheet, const bw_level *level, size_t parent_column,
                            bw_row_place *found) {
    const bw_table *table = level->table;
    bw_sheet_list *outer = found->list;
    const bw_field *field = NULL;
    BW_PASS(choose_list(sheet, level, &field));
    if (!outer->inner)
        outer->inner = bw_arena_items(&sheet->scratch, outer->records.items.count,
                                      table->list_count * sizeof *outer->inner);
    if (!outer->inner)
        return bw_out_of_memory(&sheet->error->cause);
    bw_sheet_list **list = &outer->inner[inner_slot(table, found->index, field)];
    if (!*list) {
        void *owner = bw_table_owner(
            table, bw_item_at(table->parent->shape, outer->records.items, found->index));
        if (!owner)
            return BW_SHEET_FAIL(sheet, parent_column, "this record of `%s` cannot have `%s`",
                                 table->parent->name, table->name);
        BW_PASS(start_list(sheet, field, owner, list));
    }
    *found = (bw_row_place){*list, BW_NONE, BW_NONE};
    return BW_OK;
}

bw_status bw_sheet_locate(bw_sheet *sheet, bw_sheet_list *top, bw_row_place *found) {
    size_t parent_column = BW_NONE;
    *found = (bw_row_place){top, 0, BW_NONE};
    for (const bw_level *level = &sheet->columns.levels[1];; level++) {
        BW_PASS(enter_list(sheet, level, parent_column, found));
        BW_PASS(find_record(sheet, level, found));
        if (level->table == sheet->choice.table)
            return BW_OK;
        parent_column = bw_sheet_has(sheet, level->key) ? level->key : level->index;
        if (found->index == BW_NONE)
            return BW_SHEET_FAIL(sheet, parent_column,
                                 "the base file has no record `%s` in `%s`; add it through the "
                                 "table `%s` first",
                                 bw_excerpt_of(bw_sheet_cell(sheet, parent_column)).text,
                                 found->list->records.field->id, level->table->name);
    }
}
