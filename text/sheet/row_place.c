/* Finds the list that a row came from, by its stamp, and the one that it goes to, by its cells. */
#include "../common/lookup.h"
#include "../csv/cells.h"
#include "job.h"

#include <bytewright/show.h>

/* The list that is now where a stamp's was, or NULL. */
static bw_roll *roll_at(const bw_census *census, const bw_stamp *stamp) {
    const size_t depth = census->table->depth;
    if (depth == 0)
        return bw_census_roll(census, 0);
    const bw_roll *outer = roll_at(census->parent, stamp);
    const size_t index = stamp->levels[depth - 1].index;
    if (!outer || index >= outer->count)
        return NULL;
    return bw_roll_in(&outer->entries[index], census, stamp->levels[depth].list);
}

/* The list with a trait, if it was the only one at the export and is so now. */
static bw_roll *sole_roll(const bw_census *census, const bw_stamp *stamp, bw_trait trait) {
    size_t number;
    if ((stamp->flags & 1U << trait) ||
        bw_tally_find(&census->by_trait[trait], stamp->traits[trait], &number) != 1)
        return NULL;
    /* Among many lists a digest can match by chance, but hardly along with what it was made of. */
    bw_roll *roll = bw_census_roll(census, number);
    const bool holds = trait == BW_TRAIT_LINEAGE ? bw_entry_label(roll->parent) ==
                                                       stamp->levels[census->table->depth - 1].label
                                                 : roll->contents == stamp->contents;
    return holds ? roll : NULL;
}

/* Whether a list has only had parents renamed, and cannot have changed places with its like. */
static bool is_unmoved(const bw_roll *roll, const bw_stamp *stamp) {
    const bw_stamp_level *level = &stamp->levels[roll->census->table->depth - 1];
    return roll->contents == stamp->contents &&
           (!roll->has_twin || bw_entry_label(roll->parent) == level->label);
}

bw_status bw_stamp_home(bw_row *row, const bw_stamp *stamp, bw_roll **home) {
    bw_sheet *sheet = row->sheet;
    bw_census *census = sheet->census;
    bw_roll *there = *home = roll_at(census, stamp);
    const bool same_table = stamp->scope == census->whole || stamp->scope == sheet->scope;
    const bool fits = there && there->traits[BW_TRAIT_BOTH] == stamp->traits[BW_TRAIT_BOTH];
    if (census->table->depth <= 1 || (fits && !(stamp->flags & 1U << BW_TRAIT_BOTH)))
        return BW_OK;
    if (fits) { /* but so do others */
        row->guesses_home =
            !same_table || there->traits[BW_TRAIT_LIKENESS] != stamp->traits[BW_TRAIT_LIKENESS];
        return BW_OK;
    }
    BW_PASS(bw_census_tally(&sheet->job->all, census));
    *home = sole_roll(census, stamp, BW_TRAIT_BOTH);
    if (*home)
        return BW_OK;
    size_t first;
    bw_roll *alike = sole_roll(census, stamp, BW_TRAIT_LIKENESS);
    const bool is_renamed = bw_tally_find(&census->by_trait[BW_TRAIT_LINEAGE],
                                          stamp->traits[BW_TRAIT_LINEAGE], &first) == 0;
    if (is_renamed && same_table && there && is_unmoved(there, stamp)) {
        *home = there;
    } else if (is_renamed) {
        /* This may as well be in a copy of the parent, so the row may not change it. */
        *home = alike ? alike : same_table ? there : NULL;
        row->guesses_home = true;
    } else if (!alike) { /* or else its name is on one list and its contents in another */
        *home = sole_roll(census, stamp, BW_TRAIT_LINEAGE);
    }
    return BW_OK;
}

bw_status bw_need_column(const bw_sheet *sheet, size_t column) {
    return BW_SHEET_FAIL(sheet, BW_NONE,
                         "the sheet needs the column `%s`, to tell which record each row is",
                         sheet->columns.headings[column].data);
}

/* `*list` comes with the number of the list that the row was in, or BW_NONE. */
static bw_status choose_list(bw_sheet *sheet, const bw_level *level, size_t *list) {
    const bw_table *table = level->table;
    const bw_field *wanted = table == sheet->choice.table ? sheet->choice.only_list : NULL;
    const bw_str name = bw_cell_unguard(bw_trimmed(bw_sheet_cell(sheet, level->list)));
    if (table->list_count == 1)
        wanted = table->lists[0];
    if (name.size == 0 && !wanted && *list != BW_NONE)
        return BW_OK;
    if (!wanted && !bw_sheet_has(sheet, level->list))
        return bw_need_column(sheet, level->list);
    for (size_t i = 0; name.size > 0 && i < 2 * table->list_count; i++) {
        *list = i % table->list_count;
        const char *id = table->lists[*list]->id;
        if (i < table->list_count ? bw_name_is(name, id) : bw_name_alike(name, id))
            return BW_OK;
    }
    if (name.size > 0)
        wanted = bw_field_find(sheet->text, table->route->type, name);
    bw_suggestion nearest = {.name = name};
    for (*list = 0; *list < table->list_count; ++*list) {
        if (table->lists[*list] == wanted)
            return BW_OK;
        if (name.size > 0)
            bw_suggest(&nearest, table->lists[*list]->id);
    }
    bw_error_set(&sheet->error->cause, BW_ERROR_TEXT, "`%s` is not a list such as `%s` or `%s`",
                 bw_excerpt_of(name).text, table->lists[0]->id, table->lists[1]->id);
    bw_suggestion_append(&nearest, &sheet->error->cause);
    return bw_sheet_blame(sheet, level->list, BW_ERROR_TEXT);
}

bw_status bw_find_by_key(bw_sheet *sheet, const bw_level *level, bw_roll *roll, bw_entry **found) {
    bw_job *job = sheet->job;
    bw_draft *draft = NULL;
    BW_PASS(bw_draft_of(job, roll, &draft));
    if (!draft->met) {
        const bw_items items = {roll->count ? roll->entries[0].record : NULL, roll->count};
        draft->met = bw_arena_items(&job->scratch, roll->count, sizeof *draft->met);
        if (!draft->met)
            return bw_out_of_memory(&sheet->error->cause);
        BW_PASS(bw_records_index(&draft->records, roll->field, items, sheet->arena, &job->scratch,
                                 &sheet->error->cause));
    }
    bw_scalar_room room;
    memset(&room, 0, sizeof room);
    const bw_value value = {level->table->key->shape, &room};
    size_t occurrence = BW_NONE;
    BW_PASS(bw_sheet_read(sheet, level->key, value));
    BW_PASS(bw_sheet_count(sheet, level->occurrence, &occurrence));
    if (occurrence == 0)
        return BW_SHEET_FAIL(sheet, level->occurrence, "occurrences count from 1");
    const bw_str key = bw_scalar_bytes(value);
    const size_t first = bw_records_find(&draft->records, key, 0);
    if (first != BW_NONE && occurrence == BW_NONE)
        occurrence = ++draft->met[first];
    const size_t index =
        first == BW_NONE ? first : bw_records_find(&draft->records, key, occurrence - 1);
    *found = index == BW_NONE ? NULL : &roll->entries[index];
    return BW_OK;
}

/* What the cells of a row say about one of its parents. */
typedef struct reference {
    bw_row *row;
    bw_sheet *sheet;
    const bw_level *level;
    bw_roll *roll;
    size_t name_column;
    uint64_t name; /* 0 if it is not given */
    size_t index;
    bool same_name, same_index; /* as at the export, for a row that has a stamp */
} reference;

static bw_status refuse_parent(const reference *to, size_t column, const char *problem) {
    return BW_SHEET_FAIL(to->sheet, column, "`%s` in `%s` %s",
                         bw_excerpt_of(bw_sheet_cell(to->sheet, column)).text, to->roll->field->id,
                         problem);
}

static bw_status no_parent(const reference *to, size_t column) {
    return BW_SHEET_FAIL(to->sheet, column,
                         "the base file has no record `%s` in `%s`; to add or rename it, import "
                         "the sheet of `%s` in the same call",
                         bw_excerpt_of(bw_sheet_cell(to->sheet, column)).text, to->roll->field->id,
                         to->level->table->name);
}

static size_t find_arrival(const bw_roll *roll, bool by_name, bw_digest digest, bw_row **row) {
    const bw_draft *draft = roll->draft;
    size_t number = 0;
    const size_t count =
        draft ? bw_tally_find(by_name ? &draft->arrivals_by_name : &draft->arrivals_by_index,
                              digest, &number)
              : 0;
    *row = count > 0 ? draft->arrivals[number] : NULL;
    return count;
}

static bw_status find_by_name(const reference *to, bw_entry **found) {
    bw_roll *roll = to->roll;
    bw_row *arrival = NULL;
    size_t arrivals = find_arrival(roll, true, bw_digest_of(to->name), &arrival);
    if (arrivals == 1 && arrival->name != to->name)
        arrivals = 0;
    BW_PASS(bw_roll_tally(&to->sheet->job->all, roll));
    if (to->index < roll->count && roll->entries[to->index].name == to->name) {
        *found = &roll->entries[to->index];
        to->row->guesses_parent |= (*found)->shares_name;
        return BW_OK;
    }
    const size_t olds = bw_roll_named(roll, to->name, found);
    if (olds + arrivals == 0)
        return no_parent(to, to->name_column);
    if (olds + arrivals > 1)
        return BW_SHEET_FAIL(to->sheet, to->name_column,
                             "several records are called `%s`; rename one, or give `%s`",
                             bw_excerpt_of(bw_sheet_cell(to->sheet, to->name_column)).text,
                             to->sheet->columns.headings[to->level->index].data);
    if (arrivals > 0)
        *found = arrival->entry;
    else if (to->index != BW_NONE && !to->same_index && !roll->keyed)
        return refuse_parent(to, to->level->index,
                             "has another name than this row gives; empty one of the two cells");
    return BW_OK;
}

static bw_status find_by_index(const reference *to, bw_entry **found) {
    bw_row *arrival = NULL;
    const size_t arrivals = find_arrival(to->roll, false, (bw_digest)to->index, &arrival);
    const bool is_old = to->index < to->roll->count;
    if (arrivals + is_old == 0)
        return no_parent(to, to->level->index);
    if (arrivals + is_old > 1)
        return refuse_parent(
            to, to->level->index,
            "is both an old record and a new one; name it, or import in two steps");
    to->row->guesses_parent |= is_old;
    *found = is_old ? &to->roll->entries[to->index] : arrival->entry;
    return BW_OK;
}

/* `was` is the parent that the row had, and `level` what its stamp says of it; or both are NULL. */
static bw_status find_parent(reference *to, bw_entry *was, const bw_stamp_level *level,
                             bw_entry **found) {
    bw_sheet *sheet = to->sheet;
    const bw_table *table = to->level->table;
    const bool keyed = to->roll->keyed;
    to->name_column = keyed ? to->level->key : to->level->name;
    if (bw_trimmed(bw_sheet_cell(sheet, to->name_column)).size > 0) {
        bw_value old = was ? bw_entry_name(was) : (bw_value){0};
        if (!old.data)
            old.shape = keyed ? table->key->shape : table->name_shape;
        BW_PASS(bw_sheet_peek(sheet, to->name_column, old, &to->name));
    }
    BW_PASS(bw_sheet_count(sheet, to->level->index, &to->index));
    to->same_name = level && (!to->name || bw_digest_of(to->name) == level->label);
    to->same_index = level && (to->index == BW_NONE || to->index == level->index);
    *found = was;
    if (was && was->roll == to->roll && to->same_name && to->same_index)
        return BW_OK;
    if (keyed && to->name && bw_trimmed(bw_sheet_cell(sheet, to->level->occurrence)).size > 0) {
        BW_PASS(bw_find_by_key(sheet, to->level, to->roll, found));
        return *found ? BW_OK : no_parent(to, to->name_column);
    }
    /* Of a name and an index, the one that the user changed counts. */
    if (to->name && (keyed || !to->same_name || to->same_index))
        return find_by_name(to, found);
    if (to->index != BW_NONE)
        return find_by_index(to, found);
    *found = to->roll->entries;
    if (to->roll->count == 1)
        return BW_OK;
    const size_t column = keyed ? to->level->key : to->level->index;
    if (!bw_sheet_has(sheet, column))
        return bw_need_column(sheet, column);
    return BW_SHEET_FAIL(sheet, column, "this cell is empty; say which of `%s` the row is in",
                         table->name);
}

/* Finds the row's list in the table of `census`, which is its own or one further out. `home` is the
 * list of that table that the row was in, or NULL. */
static bw_status find_roll(bw_row *row, bw_census *census, const bw_stamp *stamp, bw_roll *home,
                           bw_roll **roll) {
    bw_sheet *sheet = row->sheet;
    const size_t depth = census->table->depth;
    const bw_level *level = &sheet->columns.levels[depth];
    if (depth == 0) {
        *roll = bw_census_roll(census, 0);
        return BW_OK;
    }
    bw_entry *was = home ? home->parent : NULL, *parent = NULL;
    reference to = {.row = row, .sheet = sheet, .level = level - 1, .name_column = BW_NONE};
    BW_PASS(find_roll(row, census->parent, stamp, was ? was->roll : NULL, &to.roll));
    if (depth == 1)
        parent = to.roll->entries;
    else
        BW_PASS(find_parent(&to, was, was ? &stamp->levels[depth - 1] : NULL, &parent));
    size_t list = home ? stamp->levels[depth].list : BW_NONE;
    BW_PASS(choose_list(sheet, level, &list));
    if (home && parent == was && list == stamp->levels[depth].list)
        *roll = home;
    else if (!(*roll = bw_roll_in(parent, census, list)))
        BW_PASS(bw_roll_add(&sheet->job->all, census, parent, list, roll));
    if (*roll)
        return BW_OK;
    return BW_SHEET_FAIL(sheet, bw_sheet_has(sheet, to.name_column) ? to.name_column : BW_NONE,
                         "this record of `%s` cannot have `%s`", census->parent->table->name,
                         census->table->name);
}

bw_status bw_row_locate(bw_row *row, const bw_stamp *stamp, bw_roll *home) {
    return find_roll(row, row->sheet->census, stamp, home, &row->roll);
}
