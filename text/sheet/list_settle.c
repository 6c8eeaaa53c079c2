/* Decides, once all rows have been read, on those of a list that could be taken in several ways. */
#include "job.h"

#include <bytewright/show.h>

static bool is_open(const bw_row *row) {
    return !row->is_skipped && (row->is_loose || row->is_astray);
}

static bool is_complete(const bw_roll *roll) {
    for (size_t i = 0; i < roll->count; i++) {
        if (!roll->entries[i].row)
            return false;
    }
    return true;
}

static bw_entry *free_entry(const bw_roll *roll, size_t index) {
    return index < roll->count && !roll->entries[index].row ? &roll->entries[index] : NULL;
}

static bw_status take(bw_row *row, bw_entry *entry) {
    if (row->entry)
        row->entry->row = NULL;
    entry->row = row;
    row->entry = entry;
    row->is_new = row->is_loose = row->is_astray = false;
    BW_PASS(bw_row_load(row));
    return bw_row_compare(row, entry);
}

/* `entry` may be NULL. */
static bw_status take_if_equal(bw_row *row, bw_entry *entry) {
    size_t differences = 1;
    if (!entry || entry->row || bw_row_is_old(row))
        return BW_OK;
    BW_PASS(bw_row_load(row));
    BW_PASS(bw_sheet_compare(row->sheet, entry->record, &differences));
    return differences == 0 ? take(row, entry) : BW_OK;
}

static void make_new(bw_row *row) {
    if (row->entry)
        row->entry->row = NULL;
    row->entry = NULL;
    row->is_new = true;
    row->is_loose = row->is_astray = false;
}

static const bw_level *level_of(const bw_row *row) {
    return &row->sheet->columns.levels[row->sheet->choice.table->depth];
}

/* Rows pair with records of one key in order, which is a guess if there are fewer of them. */
static bw_status check_occurrences(const bw_roll *roll) {
    const bw_draft *draft = roll->draft;
    for (size_t i = 0; draft->records.repeats && i < roll->count; i++) {
        const size_t count = draft->records.keys[i].count;
        const bw_row *row = roll->entries[i].row;
        if (draft->met[i] == 0 || draft->met[i] >= count || !row)
            continue;
        BW_PASS(bw_row_load(row));
        return BW_SHEET_FAIL(row->sheet, level_of(row)->key,
                             "%zu records have this key; say which in a column `_occurrence`",
                             count);
    }
    return BW_OK;
}

/* A sort that leaves out `_row` would give each record the cells of another. A row's key or index
 * then names a record that it is more like than its stamp's, and whose own row has changed or is
 * pruned. */
static bw_status check_stamps(bw_job *job, bw_roll *roll) {
    for (bw_row *row = roll->draft->first; row; row = row->neighbour) {
        if (!row->stamped || !row->origin || row->is_stale || row->differences == 0)
            continue;
        bw_entry *named =
            !roll->keyed && row->index < roll->count ? &roll->entries[row->index] : NULL;
        if (roll->keyed && row->name != row->origin->name) {
            BW_PASS(bw_roll_tally(&job->all, roll));
            (void)bw_roll_named(roll, row->name, &named);
        }
        if (!named || named == row->origin)
            continue;
        const bool is_pruned = roll->keyed && named->prunable && !roll->draft->has_changed;
        if (named->row ? named->row->differences == 0 : !is_pruned)
            continue;
        size_t differences = 0;
        BW_PASS(bw_row_load(row));
        BW_PASS(bw_sheet_compare(row->sheet, named->record, &differences));
        if (differences < (roll->keyed ? row->differences : 1))
            bw_row_doubt(row, BW_DOUBT_PARTED);
    }
    return BW_OK;
}

static bool changes_key(const bw_row *row) {
    return bw_row_stays(row) && row->name != row->entry->name;
}

/* A row whose key is that of a record without a row stands for that record. That is the second
 * import of a row that was added or renumbered, unless the list is as it was exported. */
static bw_status settle_by_keys(bw_job *job, bw_roll *roll, bool *keys_trade) {
    for (bw_row *row = roll->draft->first; row; row = row->neighbour) {
        if (!row->stamped || row->is_skipped || (bw_row_stays(row) && !changes_key(row)) ||
            !(row->entry || row->is_new || is_open(row)))
            continue;
        bw_entry *holder = NULL;
        BW_PASS(bw_roll_tally(&job->all, roll));
        const size_t holders = bw_roll_named(roll, row->name, &holder);
        *keys_trade |= holder && holder->row && changes_key(row);
        if (holders == 0 && is_open(row) && bw_row_doubt(row, BW_DOUBT_GONE))
            make_new(row);
        if (!holder || holders > 1 || holder->row ||
            (holder->prunable && !roll->draft->has_changed))
            continue;
        BW_PASS(take(row, holder));
        if (row->differences > 0 && !roll->draft->has_changed)
            bw_row_doubt(row, BW_DOUBT_TAKEN);
    }
    return BW_OK;
}

/* In a sheet that leaves records out, the row that a copy was made from may be one of those. */
static bw_status settle_new_keys(const bw_job *job, bw_roll *roll, bool keys_trade) {
    const bool renumbers = keys_trade || job->options->prune || is_complete(roll);
    for (bw_row *row = roll->draft->first; row; row = row->neighbour) {
        if (!row->stamped || row->is_skipped || !changes_key(row) || renumbers)
            continue;
        make_new(row);
        bw_row_note(row,
                    "adds a copy, as its %s is new and the sheet lacks some records; to change a "
                    "key, keep all rows",
                    roll->census->table->key->id);
    }
    return BW_OK;
}

static bw_status find_item(void *found, const bw_match *match, bw_error *error) {
    (void)error;
    *(bool *)found |= match->repeated && match->field->repeat == BW_LIST && match->items.count > 0;
    return *(bool *)found ? BW_ABSENT : BW_OK;
}

static bool has_contents(const bw_entry *entry, bw_arena *arena) {
    const bw_value value = bw_resolve(entry->roll->field->shape, entry->record);
    bool found = false;
    return bw_holds_struct(value) && (bw_walk(value.shape->type, (bw_tree){value.data, arena},
                                              BW_SCOPE_DATA, find_item, &found, NULL) != BW_OK ||
                                      found);
}

/* Without a stamp, a changed key looks like a new record and a pruned one. They are one record if
 * nothing else differs. */
static bw_status settle_unstamped_keys(const bw_job *job, bw_roll *roll) {
    size_t next = 0;
    for (bw_row *row = roll->draft->first; row; row = row->neighbour) {
        if (!row->is_new || row->origin || bw_sheet_has_stamps(row->sheet))
            continue;
        while (next < roll->count && (roll->entries[next].row || !roll->entries[next].prunable))
            next++;
        if (next == roll->count)
            return BW_OK;
        size_t differences = 0;
        BW_PASS(bw_row_load(row));
        BW_PASS(bw_sheet_compare(row->sheet, roll->entries[next].record, &differences));
        if (differences == 1)
            BW_PASS(take(row, &roll->entries[next]));
    }
    bool empties = false;
    for (size_t i = 0; job->options->prune && !empties && i < roll->count; i++)
        empties = !roll->entries[i].row && roll->entries[i].prunable &&
                  has_contents(&roll->entries[i], job->all.tree.arena);
    for (bw_row *row = roll->draft->first; empties && row; row = row->neighbour) {
        if (row->is_new && !row->origin && !bw_sheet_has_stamps(row->sheet))
            bw_row_doubt(row, BW_DOUBT_EMPTIED);
    }
    return BW_OK;
}

/* Rows with neither a stamp, an index nor a known name pair with records in order. */
static bw_status settle_in_order(const bw_job *job, bw_roll *roll) {
    const size_t rows = roll->draft->row_count;
    const bw_table *table = roll->census->table;
    size_t index = 0, unclaimed = 0;
    for (size_t i = 0; i < roll->count; i++)
        unclaimed += !roll->entries[i].row;
    for (bw_row *row = roll->draft->first; row; row = row->neighbour, index++) {
        if (row->stamped || !is_open(row))
            continue;
        bw_entry *entry = free_entry(roll, index);
        if (row->sheet->has_stamped_row || !entry) {
            make_new(row);
            if (!row->sheet->has_stamped_row && unclaimed > 0 && table->has_lists)
                bw_row_doubt(row, BW_DOUBT_MISFIT);
            continue;
        }
        BW_PASS(take(row, entry));
        unclaimed--;
        const bool is_whole = rows == roll->count ||
                              (!table->has_lists && (rows > roll->count || job->options->prune));
        if (row->differences > 0 && !is_whole)
            bw_row_doubt(row, BW_DOUBT_MISFIT);
    }
    return BW_OK;
}

static bool may_be_there(const bw_row *row) {
    bw_entry *holder = NULL;
    return !row->is_skipped && row->is_new &&
           (!row->roll->keyed || bw_roll_named(row->roll, row->name, &holder) > 0);
}

/* An earlier import leaves a row's record with the row's values, where the row stands. */
static bw_status settle_by_values(bw_roll *roll) {
    bw_draft *draft = roll->draft;
    for (bw_row *row = draft->first; row; row = row->neighbour) {
        if (!is_open(row) || !row->is_loose)
            continue;
        BW_PASS(take_if_equal(row, free_entry(roll, row->old_index)));
        row->is_unsure = row->entry && row->is_stale && row->old_count != roll->count;
    }
    size_t next = 0;
    for (bw_row *row = draft->first; row; row = row->neighbour) {
        if (is_open(row) || may_be_there(row)) {
            bw_entry *namesake = NULL;
            const bool was_new = row->is_new;
            if (row->name && bw_roll_named(roll, row->name, &namesake) == 1)
                BW_PASS(take_if_equal(row, namesake));
            if (row->is_placed)
                BW_PASS(take_if_equal(row, free_entry(roll, row->index)));
            BW_PASS(take_if_equal(row, free_entry(roll, next)));
            row->is_unsure = row->entry && (was_new || row->is_stale);
            draft->is_displaced |= row->entry != NULL;
        }
        next = bw_row_stays(row) ? bw_entry_index(row->entry) + 1 : next;
    }
    return BW_OK;
}

static bw_status settle_changed_list(bw_job *job, bw_roll *roll) {
    const bw_draft *draft = roll->draft;
    BW_PASS(bw_roll_tally(&job->all, roll));
    BW_PASS(settle_by_values(roll));
    for (bw_row *row = draft->first; row; row = row->neighbour) {
        bw_entry *entry = is_open(row) && row->is_loose ? free_entry(roll, row->old_index) : NULL;
        if (!entry || draft->is_displaced || row->old_count != roll->count ||
            (roll->keyed && entry->name != row->name))
            continue;
        BW_PASS(take(row, entry));
        row->is_unsure = entry->state == row->state;
    }
    const bool complete = is_complete(roll);
    bool grows = false;
    for (const bw_row *row = draft->first; row; row = row->neighbour)
        grows |= !row->is_skipped && !bw_row_stays(row);
    for (bw_row *row = draft->first; row; row = row->neighbour) {
        if (row->is_placed && bw_row_stays(row) && bw_entry_index(row->entry) == row->index)
            row->is_placed = false;
        const bool has_shifted = draft->is_displaced || row->old_count != roll->count;
        /* Any of equal records will do for a row, unless new ones take their place from it. */
        row->is_unsure |= grows && bw_row_stays(row) && row->entry->shares_state;
        if (row->is_unsure && !complete)
            bw_row_doubt(row, BW_DOUBT_LOST);
        else if ((may_be_there(row) && !complete) || (row->is_placed && has_shifted))
            bw_row_doubt(row, BW_DOUBT_AGAIN);
    }
    return BW_OK;
}

bw_status bw_list_settle(bw_job *job, bw_roll *roll) {
    BW_PASS(check_stamps(job, roll));
    if (roll->keyed) {
        bool keys_trade = false;
        BW_PASS(check_occurrences(roll));
        BW_PASS(settle_by_keys(job, roll, &keys_trade));
        BW_PASS(settle_new_keys(job, roll, keys_trade));
        BW_PASS(settle_unstamped_keys(job, roll));
    }
    BW_PASS(settle_in_order(job, roll));
    if (roll->draft->has_changed)
        BW_PASS(settle_changed_list(job, roll));
    for (bw_row *row = roll->draft->first; row; row = row->neighbour) {
        if (is_open(row))
            bw_row_doubt(row, BW_DOUBT_LOST);
        else if ((row->guesses_home || (row->guesses_parent && row->sheet->outdated)) &&
                 (row->differences > 0 || row->is_placed || !bw_row_stays(row)))
            bw_row_doubt(row, BW_DOUBT_PARENT);
        else if (bw_row_is_old(row) && row->is_stale && row->differences > 0)
            bw_row_doubt(row, BW_DOUBT_CHANGED);
    }
    return BW_OK;
}
