/* Finds the record that a row stands for, where its stamp or its cells leave no doubt. */
#include "job.h"

#include <bytewright/show.h>

static const bw_level *own_level(const bw_sheet *sheet) {
    return &sheet->columns.levels[sheet->choice.table->depth];
}

/* Sets the name that the row gives its record. `like` is the record that it may be, or NULL. */
static bw_status read_name(bw_row *row, const bw_entry *like) {
    bw_sheet *sheet = row->sheet;
    const bw_level *level = own_level(sheet);
    const bool keyed = row->roll->keyed;
    const size_t column = keyed ? level->key : level->name;
    row->name = like ? like->name : 0;
    if (!bw_sheet_has(sheet, column) || (like && row->differences == 0))
        return BW_OK;
    const bw_value old = like ? sheet->values[column] : (bw_value){0};
    const bw_shape *usual = keyed ? level->table->key->shape : level->table->name_shape;
    uint64_t name = 0;
    const bw_status status =
        bw_sheet_peek(sheet, column, (bw_value){old.data ? old.shape : usual, old.data}, &name);
    if (status == BW_OK && (!old.data || name != bw_scalar_hash(old)))
        row->name = name;
    /* A name that cannot be read is reported when the row is applied. */
    return keyed || status != BW_ERROR_TEXT ? status : BW_OK;
}

bw_status bw_row_compare(bw_row *row, bw_entry *origin) {
    bw_sheet *sheet = row->sheet;
    size_t differences = 0;
    BW_PASS(bw_sheet_compare(sheet, origin->record, &differences));
    row->origin = origin;
    row->differences = (uint32_t)differences;
    row->is_stale =
        row->stamped && origin->state != row->state &&
        !(row->some_columns &&
          row->shown == bw_columns_digest(&sheet->columns, sheet->values, sheet->cell_of));
    return read_name(row, origin);
}

/* In a list that has changed, a record is known by a name or a state that was, and is, its alone.
 */
static bw_status find_origin(bw_job *job, const bw_stamp *stamp, bw_roll *home, bw_entry **origin) {
    const bw_stamp_level *level = &stamp->levels[home->census->table->depth];
    bw_draft *draft = NULL;
    BW_PASS(bw_draft_of(job, home, &draft));
    size_t index = level->index;
    if (stamp->contents == home->contents && index < home->count) {
        draft->is_fresh = true;
    } else if (home->parent) {
        draft->has_changed = true;
        BW_PASS(bw_roll_tally(&job->all, home));
        const bool by_name =
            (stamp->flags & (BW_STAMP_NAMED | BW_STAMP_SHARED_NAME)) == BW_STAMP_NAMED &&
            bw_tally_find(&home->by_name, level->label, &index) == 1;
        if (!by_name && ((stamp->flags & BW_STAMP_SHARED_STATE) ||
                         bw_tally_find(&home->by_state, stamp->state, &index) != 1))
            index = BW_NONE;
        if (index != BW_NONE && !bw_stamp_proves(stamp, &home->entries[index]))
            index = BW_NONE;
        draft->is_displaced |= index != BW_NONE && index != level->index;
    }
    *origin = index == BW_NONE ? NULL : &home->entries[index];
    return BW_OK;
}

/* Of the rows that come from one record, the one that is most like it is that record. */
static uint64_t unlikeness(const bw_row *row) {
    const bw_entry *origin = row->origin;
    return (uint64_t)row->guesses_home << 36 | (uint64_t)!row->stamped << 35 |
           (uint64_t)(row->roll != origin->roll) << 34 |
           (uint64_t)(row->name != origin->name) << 33 | (uint64_t)row->is_placed << 32 |
           row->differences;
}

static bw_status claim(bw_row *row) {
    bw_entry *entry = row->origin;
    bw_row *loser = entry->row;
    if (!loser || unlikeness(row) < unlikeness(loser)) {
        entry->row = row;
        row->entry = entry;
    } else {
        loser = row;
    }
    if (!loser)
        return BW_OK;
    bw_row *winner = entry->row;
    loser->entry = NULL;
    if (loser->sheet == winner->sheet || loser->roll != entry->roll || loser->name != entry->name) {
        loser->is_new = true;
        /* Beside stamps, a row that lacks one was typed and not copied. */
        if (!loser->stamped && bw_sheet_has_stamps(row->sheet)) {
            loser->origin = NULL;
            loser->is_placed = loser->index != BW_NO_INDEX;
        }
        return BW_OK;
    }
    /* Two sheets show this record, and one of them may change it. */
    if (loser->differences == 0 && !loser->is_placed)
        return BW_OK;
    if (winner->differences > 0 || winner->is_placed)
        return BW_SHEET_FAIL(row->sheet, BW_NONE,
                             "another sheet changes this record too; import one after the other");
    winner->entry = NULL;
    entry->row = loser;
    loser->entry = entry;
    return BW_OK;
}

static bw_status match_by_position(bw_row *row) {
    bw_sheet *sheet = row->sheet;
    bw_roll *roll = row->roll;
    const bool has_indices = bw_sheet_has(sheet, own_level(sheet)->index);
    if (!roll->parent) {
        row->is_new = roll->entries->row && roll->entries->row->sheet == sheet;
        return row->is_new ? BW_OK : bw_row_compare(row, roll->entries);
    }
    if (row->index < roll->count)
        BW_PASS(bw_row_compare(row, &roll->entries[row->index]));
    else
        BW_PASS(read_name(row, NULL));
    bw_entry *namesake = NULL;
    size_t namesakes = 0;
    if (row->name && (!row->origin || row->origin->name != row->name)) {
        BW_PASS(bw_roll_tally(&sheet->job->all, roll));
        namesakes = bw_roll_named(roll, row->name, &namesake);
    }
    if (!has_indices && namesakes == 1)
        return bw_row_compare(row, namesake);
    row->is_loose = !has_indices;
    row->is_new = has_indices && !row->origin;
    row->is_placed = row->is_new && row->index != BW_NO_INDEX;
    /* Only a record that can be told by its name is checked by it: text may well repeat. */
    if (namesakes == 1 && row->index != BW_NO_INDEX && roll->census->table->has_lists)
        bw_row_doubt(row, BW_DOUBT_MISFIT);
    return BW_OK;
}

static bw_status match_by_cells(bw_row *row) {
    bw_sheet *sheet = row->sheet;
    const bw_level *level = own_level(sheet);
    if (!row->roll->keyed || !bw_sheet_has(sheet, level->key)) {
        if (row->roll->keyed && !bw_sheet_has(sheet, level->index))
            return bw_need_column(sheet, level->key);
        return match_by_position(row);
    }
    bw_entry *entry = NULL;
    BW_PASS(bw_find_by_key(sheet, level, row->roll, &entry));
    row->is_new = !entry;
    return entry ? bw_row_compare(row, entry) : read_name(row, NULL);
}

static bw_status match_by_stamp(bw_row *row, const bw_stamp *stamp, bw_roll *home) {
    bw_entry *origin = NULL;
    row->stamped = true;
    row->some_columns = stamp->flags & BW_STAMP_SOME_COLUMNS;
    row->old_index = stamp->levels[home->census->table->depth].index;
    row->old_count = stamp->count;
    row->state = stamp->state;
    row->shown = stamp->shown;
    row->is_placed = row->index != BW_NO_INDEX && row->index != row->old_index;
    BW_PASS(find_origin(row->sheet->job, stamp, home, &origin));
    home->draft->has_changed |= row->guesses_home;
    if (origin)
        return bw_row_compare(row, origin);
    row->is_loose = row->roll == home;
    row->is_astray = !row->is_loose;
    return read_name(row, NULL);
}

bw_status bw_row_match(bw_row *row, bw_stamp *stamp) {
    bw_sheet *sheet = row->sheet;
    const bw_str cell = bw_trimmed(bw_sheet_cell(sheet, sheet->columns.stamp));
    bw_roll *home = NULL;
    if (cell.size > 0) {
        if (!bw_stamp_read(cell, stamp, sheet->choice.table))
            return BW_SHEET_FAIL(sheet, sheet->columns.stamp,
                                 "`%s` is not what an export of `%s` wrote here; restore it, or "
                                 "empty the cell for a new record",
                                 bw_excerpt_of(cell).text, sheet->choice.table->name);
        const bool fits = stamp->scope == sheet->scope || stamp->scope == sheet->census->whole;
        sheet->has_stamped_row = true;
        sheet->outdated |=
            !fits || (sheet->choice.table->depth > 1 && stamp->lineages != sheet->census->lineages);
        sheet->narrowed |= !fits && (stamp->flags & BW_STAMP_SOME_ROWS);
        BW_PASS(bw_stamp_home(row, stamp, &home));
        sheet->outdated |= row->guesses_home;
        if (!home) {
            bw_row_doubt(row, BW_DOUBT_LOST);
            return BW_OK;
        }
    }
    size_t index = BW_NONE;
    BW_PASS(bw_row_locate(row, stamp, home));
    BW_PASS(bw_sheet_count(sheet, own_level(sheet)->index, &index));
    row->index = index == BW_NONE ? BW_NO_INDEX : (uint32_t)index;
    BW_PASS(home ? match_by_stamp(row, stamp, home) : match_by_cells(row));
    return row->origin ? claim(row) : BW_OK;
}
