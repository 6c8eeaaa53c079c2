/* Gives each list of a table its records in their new order, with the bytes kept beside them. */
#include "job.h"
#include "reflect/equal.h"

#include <stdlib.h>

/* A record of the new list. Those that the user gave no index have half-way places. */
typedef struct slot {
    const bw_entry *entry;
    const bw_entry *source; /* whose place in the file it has, or is a copy of; or NULL */
    uint64_t place;
    uint32_t order;
} slot;

/* A member's new contents. They go in last, as records may come from any list of the table. */
typedef struct replacement {
    const bw_field *field;
    void *owner;
    bw_items items;
} replacement;

typedef struct rebuilder {
    bw_job *job;
    bw_sheet *pruner; /* the sheet whose summary counts what is removed */
    bw_list replacements;
    size_t unsure; /* records that --prune may not remove */
} rebuilder;

enum { BEFORE, AT, AFTER, PLACES };

static int by_place(const void *left, const void *right) {
    const slot *first = left, *second = right;
    if (first->place != second->place)
        return first->place < second->place ? -1 : 1;
    return first->order < second->order ? -1 : first->order > second->order;
}

static bw_status count_items(void *count, const bw_match *match, bw_error *error) {
    (void)error;
    if (match->repeated && match->field->repeat == BW_LIST)
        *(size_t *)count += match->items.count;
    return match->repeated && bw_is_scalar(match->shape) ? BW_ABSENT : BW_OK;
}

/* Whether a record without a row is to go. If the table has changed since the export, it may be one
 * that the user has never seen. */
static bool is_pruned(rebuilder *build, const bw_entry *entry) {
    const bw_draft *draft = entry->roll->draft;
    const bw_sheet *sheet = build->pruner;
    if (entry->row || !entry->prunable || entry->roll->field->repeat != BW_LIST)
        return false;
    if (!sheet->narrowed && (!sheet->outdated || (draft && draft->is_fresh && !draft->has_changed)))
        return true;
    build->unsure++;
    return build->job->options->prefer == BW_PREFER_SHEET && !sheet->narrowed;
}

static bw_status count_removal(const rebuilder *build, const bw_entry *entry) {
    bw_csv_summary *summary = &build->pruner->source->summary;
    const bw_value value = bw_resolve(entry->roll->field->shape, entry->record);
    summary->removed++;
    if (!bw_holds_struct(value))
        return BW_OK;
    return bw_walk(value.shape->type, (bw_tree){value.data, build->job->all.tree.arena},
                   BW_SCOPE_DATA, count_items, &summary->removed_inside, build->job->all.error);
}

static bool is_settled(const bw_row *row) {
    return bw_row_stays(row) && (row->is_skipped || !row->is_placed);
}

static uint64_t place_asked(const bw_row *row, const bw_row *above) {
    const uint64_t place = (uint64_t)row->index * PLACES;
    if (bw_row_stays(row))
        return place + (row->index > bw_entry_index(row->entry) ? AFTER : BEFORE);
    const bool follows = above && is_settled(above) && bw_entry_index(above->entry) == row->index;
    return place + (follows ? AFTER : BEFORE);
}

/* A row with no index of its own goes after the row above it, or else before the next. In a list
 * with a key it goes to the end, as such sheets are mostly sorted by something else. */
static size_t place_rows(const bw_roll *roll, slot *slots) {
    size_t count = 0;
    uint64_t follow = UINT64_MAX;
    const bw_row *above = NULL;
    for (const bw_row *row = roll->draft->first; row; above = row, row = row->neighbour) {
        if (!row->entry || (row->is_skipped && !bw_row_stays(row)))
            continue;
        uint64_t place = roll->keyed ? UINT64_MAX : follow;
        if (is_settled(row) || row->is_placed) {
            place = is_settled(row) ? (uint64_t)bw_entry_index(row->entry) * PLACES + AT
                                    : place_asked(row, above);
            for (size_t i = 0; follow == UINT64_MAX && !roll->keyed && i < count; i++)
                slots[i].place = place - (place % PLACES == AT);
            follow = place + (place % PLACES == AT);
        }
        if (!is_settled(row)) {
            slots[count] = (slot){row->entry, row->origin, place, (uint32_t)count};
            count++;
        }
    }
    return count;
}

static bw_status stage(rebuilder *build, const bw_roll *roll, const bw_field *field,
                       const slot *slots, size_t count) {
    bw_job *job = build->job;
    const size_t size = field->shape->size;
    const bw_items items = {bw_arena_items(job->all.tree.arena, count, size), count};
    bw_list *list = &build->replacements;
    replacement *next = bw_list_insert(list, list->count, sizeof *next, &job->scratch);
    if (!items.data || !next)
        return bw_out_of_memory(job->all.error);
    *next = (replacement){field, roll->owner, items};
    for (size_t i = 0; i < count; i++) {
        const bw_entry *source = slots[i].source;
        const void *item = slots[i].entry->record;
        if (field != roll->field) {
            const bw_items hints =
                source ? bw_member_items(field, source->roll->owner) : (bw_items){0};
            if (!source || bw_entry_index(source) >= hints.count)
                continue;
            item = bw_item_at(field->shape, hints, bw_entry_index(source));
        }
        memcpy(bw_item_at(field->shape, items, i), item, size);
    }
    return BW_OK;
}

/* A sheet further out may have given a parent another case of its switch. */
static bool is_in_tree(const bw_roll *roll) {
    return !roll->parent ||
           (is_in_tree(roll->parent->roll) &&
            bw_table_owner(roll->census->table, roll->parent->record) == roll->owner);
}

static bw_status refuse_list(const bw_roll *roll, const bw_row *row) {
    bw_sheet *sheet = row->sheet;
    BW_PASS(bw_row_load(row));
    if (!is_in_tree(roll))
        return BW_SHEET_FAIL(sheet, BW_NONE, "another sheet leaves this row's record no `%s`",
                             roll->field->id);
    return BW_SHEET_FAIL(sheet, BW_NONE, "this row adds or takes a record, but `%s` always has %zu",
                         roll->field->id, roll->field->count);
}

/* If the new list looks like the old one in every row, a second import could not tell that it is
 * one, and would shuffle what the rows do not show once more. */
static bw_status check_lookalikes(bw_job *job, const bw_roll *roll, const slot *slots) {
    bw_arena *arena = job->all.tree.arena;
    bw_comparer comparer = {BW_SCOPE_CONTENT, arena, arena, .error = job->all.error};
    const bw_shape *shape = roll->field->shape;
    bool differs = false;
    for (size_t i = 0; i < roll->count; i++) {
        const bw_row *row = slots[i].entry->row;
        if ((row && !row->is_skipped ? row->outcome : slots[i].entry->state) !=
            roll->entries[i].state)
            return BW_OK;
    }
    for (size_t i = 0; !differs && i < roll->count; i++)
        differs = !bw_values_equal(&comparer, bw_resolve(shape, slots[i].entry->record),
                                   bw_resolve(shape, roll->entries[i].record));
    BW_PASS(comparer.status);
    for (bw_row *row = roll->draft->first; differs && row; row = row->neighbour) {
        if (row->entry && !row->is_skipped && !is_settled(row))
            bw_row_doubt(row, BW_DOUBT_ALIKE);
    }
    return bw_job_report(job);
}

static bw_status rebuild_list(rebuilder *build, const bw_roll *roll, slot *slots) {
    size_t count = roll->draft ? place_rows(roll, slots) : 0;
    const bw_row *mover = count > 0 ? slots[count - 1].entry->row : NULL;
    bool changes = count > 0;
    for (size_t i = 0; i < roll->count; i++) {
        const bw_entry *entry = &roll->entries[i];
        const bw_row *row = entry->row;
        const bool pruned = is_pruned(build, entry);
        if (pruned)
            BW_PASS(count_removal(build, entry));
        if (pruned || (row && !row->is_skipped && !is_settled(row))) {
            changes = true;
            mover = mover ? mover : row;
        } else {
            slots[count++] = (slot){entry, entry, (uint64_t)i * PLACES + AT, 0};
        }
    }
    if (!changes)
        return BW_OK;
    if (!is_in_tree(roll) || (roll->field->repeat != BW_LIST && count != roll->field->count))
        return mover ? refuse_list(roll, mover) : BW_OK;
    qsort(slots, count, sizeof *slots, by_place);
    if (count == roll->count && roll->draft)
        BW_PASS(check_lookalikes(build->job, roll, slots));
    const bw_field *end = roll->parent
                              ? bw_parallel_end(roll->census->table->route->type, roll->field)
                              : roll->field + 1;
    for (const bw_field *field = roll->field; field < end; field++)
        BW_PASS(stage(build, roll, field, slots, count));
    return BW_OK;
}

static bw_status refuse_pruning(const rebuilder *build) {
    bw_job *job = build->job;
    job->current = build->pruner;
    *job->error = (bw_text_error){0};
    return bw_error_set(
        &job->error->cause, BW_ERROR_TEXT,
        "--prune would delete %zu record%s that the sheet may never have had, as %s", build->unsure,
        build->unsure == 1 ? "" : "s",
        build->pruner->narrowed
            ? "it has only part of the table; give the --table of its export, or export again"
            : "the file has changed since the export; export again, or keep them with --prefer "
              "file, or delete them with --prefer sheet");
}

bw_status bw_table_rebuild(bw_job *job, bw_census *census) {
    rebuilder build = {.job = job};
    for (size_t i = 0; i < job->sheet_count; i++) {
        bw_sheet *sheet = &job->sheets[i];
        if (sheet->census == census &&
            (!build.pruner || sheet->narrowed || (sheet->outdated && !build.pruner->narrowed)))
            build.pruner = sheet;
    }
    if (!build.pruner)
        return BW_OK;
    size_t most = 0;
    for (size_t i = 0; i < census->rolls.count; i++) {
        const bw_roll *roll = bw_census_roll(census, i);
        const size_t size = roll->count + (roll->draft ? roll->draft->row_count : 0);
        most = size > most ? size : most;
    }
    slot *slots = malloc((most + 1) * sizeof *slots);
    bw_status status = slots ? BW_OK : bw_out_of_memory(job->all.error);
    for (size_t i = 0; status == BW_OK && i < census->rolls.count; i++)
        status = rebuild_list(&build, bw_census_roll(census, i), slots);
    free(slots);
    BW_PASS(status);
    if (build.unsure > 0 && job->options->prefer != BW_PREFER_FILE &&
        (build.pruner->narrowed || job->options->prefer == BW_PREFER_NEITHER))
        return refuse_pruning(&build);
    for (size_t i = 0; i < build.replacements.count; i++) {
        const replacement *next = (const replacement *)build.replacements.items + i;
        const bw_items items = next->items;
        void *member = bw_member(next->field, next->owner);
        if (next->field->repeat == BW_LIST)
            *(bw_list *)member = (bw_list){items.data, items.count, items.count};
        else
            memcpy(member, items.data, items.count * next->field->shape->size);
        /* If the file cannot have this list, the writer says so. */
        bw_member_set_present(next->field, next->owner, true);
    }
    return BW_OK;
}
