/* Looks at what rows made of their records, for signs that they were meant for others. A stamp in
 * an unchanged list needs none of this, unless it was parted from its row. */
#include "job.h"

/* The other record of the list that had the values which a row's now has, or NULL. */
static const bw_entry *twin_of(const bw_row *row, size_t *count) {
    size_t index = BW_NONE;
    *count = bw_tally_find(&row->roll->by_state, row->outcome, &index);
    return *count > 0 && &row->roll->entries[index] != row->entry ? &row->roll->entries[index]
                                                                  : NULL;
}

static bool is_edited(const bw_row *row) {
    return !row->is_skipped && bw_row_stays(row) && row->outcome != row->entry->state;
}

static void check_updates(const bw_roll *roll, bool adds) {
    const bool has_lists = roll->census->table->has_lists;
    bw_row *suspect = NULL;
    size_t suspects = 0;
    bool is_shift = false;
    for (bw_row *row = roll->draft->first; row; row = row->neighbour) {
        size_t twins = 0;
        const bw_entry *twin = is_edited(row) ? twin_of(row, &twins) : NULL;
        if (!twin || (!row->stamped && roll->keyed))
            continue;
        const bool is_displaced =
            row->stamped && !roll->keyed && bw_entry_index(row->entry) != row->old_index;
        const bool is_missed = !bw_entry_is_confirmed(twin);
        if (is_displaced || (is_missed && has_lists && (twin->row || !row->stamped))) {
            bw_row_doubt(row, BW_DOUBT_MISFIT);
        } else if (is_missed && !row->stamped && twins == 1) {
            suspect = suspect ? suspect : row;
            suspects++;
            is_shift |= !twin->row;
        }
    }
    if (is_shift && (suspects > 1 || adds))
        bw_row_doubt(suspect, BW_DOUBT_MISFIT);
}

/* A record from `first` on that has a state, and no row to vouch for it. */
static const bw_entry *unconfirmed_twin(const bw_roll *roll, bw_digest state, size_t first) {
    enum { MOST_TRIED = 64 };
    const bw_tally *tally = &roll->by_state;
    size_t at = bw_tally_seek(tally, state + 1);
    for (size_t tried = 0; at-- > 0 && tally->pairs[at] >> 32 == state && tried < MOST_TRIED;
         tried++) {
        const size_t index = (uint32_t)tally->pairs[at];
        if (index >= first && !bw_entry_is_confirmed(&roll->entries[index]))
            return &roll->entries[index];
    }
    return NULL;
}

/* An earlier import would have left records like the new ones that no row accounts for. Where rows
 * only append, values without a name may repeat those before the end. */
static void check_additions(const bw_roll *roll, size_t additions) {
    size_t first = roll->count - (additions < roll->count ? additions : roll->count);
    bool replaces = !roll->census->table->has_lists; /* the whole list, under --prune */
    for (const bw_row *row = roll->draft->first; row; row = row->neighbour) {
        replaces = replaces && row->is_new && !row->is_placed;
        if (bw_row_stays(row) || row->name || (row->is_placed && row->index < roll->count))
            first = 0;
    }
    for (bw_row *row = roll->draft->first; row; row = row->neighbour) {
        if (!row->is_new || row->is_skipped ||
            (row->sheet->has_stamped_row && !row->sheet->outdated))
            continue;
        const bw_entry *twin = unconfirmed_twin(roll, row->outcome, first);
        if (twin && !(replaces && twin->prunable))
            bw_row_doubt(row, BW_DOUBT_TWICE);
    }
}

static bool is_untouched(const bw_roll *roll) {
    for (size_t i = 0; i < roll->count; i++) {
        if (!bw_entry_is_confirmed(&roll->entries[i]))
            return false;
    }
    return true;
}

/* Whether the unstamped rows of a list are another list's records, as after their parents moved. */
static bool fits_another(const bw_roll *roll) {
    uint64_t contents = 1;
    for (const bw_row *row = roll->draft->first; row; row = row->neighbour) {
        if (row->stamped || row->is_skipped)
            return false;
        contents = bw_digest_mix(contents, row->outcome);
    }
    size_t number = BW_NONE;
    return bw_tally_find(&roll->census->by_contents, bw_digest_of(contents), &number) > 0 &&
           bw_digest_of(contents) != roll->contents &&
           !is_untouched(bw_census_roll(roll->census, number));
}

static bw_status check_parents(bw_job *job, bw_census *census) {
    BW_PASS(bw_census_tally(&job->all, census));
    bw_row *suspect = NULL;
    size_t rows = 0;
    for (size_t i = 0; i < census->taken; i++) {
        const bw_roll *roll = bw_census_roll(census, i);
        bw_row *first = roll->draft ? roll->draft->first : NULL;
        if (!first || roll->count == 0 || roll->parent->roll->keyed ||
            bw_sheet_has_stamps(first->sheet) || !fits_another(roll))
            continue;
        suspect = suspect ? suspect : first;
        rows += roll->draft->row_count;
    }
    if (rows > 1)
        bw_row_doubt(suspect, BW_DOUBT_MISFIT);
    return BW_OK;
}

static bw_digest seat_of(bw_digest label, size_t index) {
    return bw_digest_of(bw_digest_mix(label, index));
}

/* A row whose list or parent the user changed still has its old index and name. Without a stamp it
 * would get the lists of another record, or none. */
static bw_status check_strangers(bw_job *job, const bw_census *census) {
    bw_tally seats;
    size_t count = 0, first = 0;
    for (size_t i = 0; i < census->taken; i++)
        count += bw_census_roll(census, i)->count;
    BW_PASS(bw_tally_start(&seats, count, &job->scratch, job->all.error));
    for (size_t i = 0; i < census->taken; i++) {
        const bw_roll *roll = bw_census_roll(census, i);
        for (size_t j = 0; j < roll->count; j++)
            bw_tally_add(&seats, seat_of(bw_entry_label(&roll->entries[j]), j), i);
    }
    BW_PASS(bw_tally_sort(&seats, job->all.error));
    for (size_t i = 0; i < census->taken; i++) {
        const bw_roll *roll = bw_census_roll(census, i);
        for (bw_row *row = roll->draft ? roll->draft->first : NULL; row; row = row->neighbour) {
            const bw_digest label = row->name ? bw_digest_of(row->name) : row->outcome;
            if (bw_sheet_has_stamps(row->sheet) || row->index == BW_NO_INDEX || roll->keyed ||
                (row->origin && bw_entry_label(row->origin) == label))
                continue;
            if (bw_tally_find(&seats, seat_of(label, row->index), &first) > 0)
                bw_row_doubt(row, BW_DOUBT_STRANGER);
        }
    }
    return BW_OK;
}

bw_status bw_table_check(bw_job *job, bw_census *census) {
    bool changes = false;
    for (size_t i = 0; census->parent && i < census->taken; i++) {
        bw_roll *roll = bw_census_roll(census, i);
        size_t additions = 0, edits = 0;
        for (const bw_row *row = roll->draft ? roll->draft->first : NULL; row;
             row = row->neighbour) {
            additions += row->is_new && !row->is_skipped;
            edits += is_edited(row);
        }
        if (additions + edits == 0)
            continue;
        changes = true;
        BW_PASS(bw_roll_tally(&job->all, roll));
        check_updates(roll, additions > 0);
        if (!roll->keyed && !roll->draft->is_fresh && !roll->draft->has_changed)
            check_additions(roll, additions);
    }
    if (changes && census->table->has_lists && census->taken > 1)
        BW_PASS(check_strangers(job, census));
    return changes && census->table->depth > 1 ? check_parents(job, census) : BW_OK;
}
