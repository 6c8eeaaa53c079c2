/* The three-way merge of a list: which records stay, and in what order. */
#include "align.h"
#include "merge.h"

typedef struct lists {
    bw_merger *merger;
    const bw_path *path;
    bw_records records[BW_VERSIONS];
    bw_alignment from_base[BW_VERSIONS]; /* to ours and to theirs */
    bw_alignment shared;                 /* from ours to theirs */
    size_t *anchors[2]; /* for each item of ours and theirs: the base item at or before it */
} lists;

static size_t base_index(const lists *all, bw_version version, size_t index) {
    return all->from_base[version].partner[1][index];
}

static bw_version opposite(bw_version version) {
    return version == BW_OURS ? BW_THEIRS : BW_OURS;
}

/* The same item on the other side, or BW_NONE. */
static size_t twin(const lists *all, bw_version version, size_t index) {
    return all->shared.partner[version - BW_OURS][index];
}

static bool is_own_addition(const lists *all, bw_version version, size_t index) {
    return base_index(all, version, index) == BW_NONE && twin(all, version, index) == BW_NONE;
}

static void *item_at(const lists *all, bw_version version, size_t index) {
    return index == BW_NONE ? NULL : bw_record_at(&all->records[version], index);
}

/* Both sides added the same record if it has the same key, or the same content and place. */
static bool token_of_addition(const void *user, size_t side, size_t index, uint64_t *token) {
    const lists *all = user;
    const bw_records *const sides[2] = {&all->records[BW_OURS], &all->records[BW_THEIRS]};
    if (base_index(all, side ? BW_THEIRS : BW_OURS, index) != BW_NONE)
        return false;
    if (!bw_token_of_key(sides, side, index, token)) {
        bw_token_of_content(sides, side, index, token);
        *token = bw_hash_word(*token, all->anchors[side][index]);
    }
    return true;
}

static bw_status pair_sides(lists *all, bw_error *error) {
    bw_arena *scratch = &all->merger->scratch;
    BW_PASS(bw_alignment_start(&all->shared, all->records[BW_OURS].items.count,
                               all->records[BW_THEIRS].items.count, scratch, error));
    for (size_t side = 0; side < 2; side++) {
        const bw_version version = side ? BW_THEIRS : BW_OURS;
        const size_t count = all->records[version].items.count;
        all->anchors[side] = bw_arena_items(scratch, count, sizeof(size_t));
        if (!all->anchors[side])
            return bw_out_of_memory(error);
        for (size_t i = 0, anchor = BW_NONE; i < count; i++) {
            const size_t base = base_index(all, version, i);
            const size_t other =
                base == BW_NONE ? BW_NONE : all->from_base[opposite(version)].partner[0][base];
            if (other != BW_NONE)
                anchor = base;
            all->shared.partner[side][i] = other;
            all->anchors[side][i] = anchor;
        }
    }
    return bw_alignment_pair(&all->shared, token_of_addition, all, false, error);
}

/* Merges the items that both sides have, and reports those that one changed and one removed. */
static bw_status merge_records(const lists *all, bw_version version) {
    const bw_records *records = &all->records[version];
    for (size_t i = 0; i < records->items.count; i++) {
        const size_t other = twin(all, version, i);
        const bw_path path = bw_record_path(records, i, all->path->parent);
        bw_three items = {{item_at(all, BW_BASE, base_index(all, version, i))}};
        items.of[version] = item_at(all, version, i);
        items.of[opposite(version)] = item_at(all, opposite(version), other);
        if (other != BW_NONE && version == BW_OURS)
            BW_PASS(bw_merge_item(all->merger, &path, items));
        else if (other == BW_NONE && items.of[BW_BASE] &&
                 !bw_merge_same_item(all->merger, records->field->shape, items, BW_BASE, version))
            BW_PASS(bw_merge_item_conflict(all->merger, &path, items));
    }
    return BW_OK;
}

/* Whether the records that all three have are in another order in one than in the other. */
static bool order_differs(const lists *all, bw_version version, bool from_base) {
    size_t last = 0;
    for (size_t i = 0; i < all->records[version].items.count; i++) {
        const size_t base = base_index(all, version, i), other = twin(all, version, i);
        if (base == BW_NONE || other == BW_NONE)
            continue;
        if ((from_base ? base : other) < last)
            return true;
        last = from_base ? base : other;
    }
    return false;
}

static void append(const lists *all, bw_list *result, bw_version version, size_t index) {
    const size_t size = all->path->field->shape->size;
    memcpy((char *)result->items + result->count++ * size, item_at(all, version, index), size);
}

/* Appends the additions that start at `index`, passing over what the other side removed. */
static void append_additions(const lists *all, bw_list *result, bw_version version, size_t index) {
    for (; index < all->records[version].items.count && twin(all, version, index) == BW_NONE;
         index++) {
        if (is_own_addition(all, version, index))
            append(all, result, version, index);
    }
}

/* Puts the shared records in the order of `lead`, each followed by what either side added there. */
static bw_status build(const lists *all, bw_version lead, bw_list *list) {
    size_t count = all->records[BW_OURS].items.count;
    for (size_t i = 0; i < all->records[BW_THEIRS].items.count; i++)
        count += is_own_addition(all, BW_THEIRS, i);
    const size_t size = all->path->field->shape->size;
    bw_list result = {bw_arena_items(all->merger->arenas[BW_OURS], count, size), 0, count};
    if (!result.items)
        return bw_out_of_memory(all->merger->conflicts.error);
    append_additions(all, &result, BW_OURS, 0);
    append_additions(all, &result, BW_THEIRS, 0);
    for (size_t i = 0; i < all->records[lead].items.count; i++) {
        const size_t other = twin(all, lead, i);
        if (other == BW_NONE)
            continue;
        const size_t ours = lead == BW_OURS ? i : other, theirs = lead == BW_OURS ? other : i;
        append(all, &result, BW_OURS, ours);
        append_additions(all, &result, BW_OURS, ours + 1);
        append_additions(all, &result, BW_THEIRS, theirs + 1);
    }
    *list = result;
    return BW_OK;
}

bw_status bw_merge_list(bw_merger *merger, const bw_path *path, bw_three owners) {
    const bw_field *field = path->field;
    bw_error *error = merger->conflicts.error;
    lists all = {.merger = merger, .path = path};
    for (size_t i = 0; i < BW_VERSIONS; i++) {
        const bw_items items = owners.of[i] ? bw_member_items(field, owners.of[i]) : (bw_items){0};
        BW_PASS(bw_records_index(&all.records[i], field, items, merger->arenas[i], &merger->scratch,
                                 error));
        if (i != BW_BASE)
            BW_PASS(bw_align(&all.from_base[i], &all.records[BW_BASE], &all.records[i],
                             &merger->scratch, error));
    }
    BW_PASS(pair_sides(&all, error));
    const bool we_reorder = order_differs(&all, BW_OURS, true);
    const bool they_reorder = order_differs(&all, BW_THEIRS, true);
    if (we_reorder && they_reorder && order_differs(&all, BW_OURS, false)) {
        BW_PASS(bw_line_start(&merger->conflicts, path));
        BW_PASS(bw_line_end(&merger->conflicts, "conflict: base, ours and theirs each have the "
                                                "records in another order"));
    }
    BW_PASS(merge_records(&all, BW_OURS));
    BW_PASS(merge_records(&all, BW_THEIRS));
    return build(&all, they_reorder ? BW_THEIRS : BW_OURS, bw_member(field, owners.of[BW_OURS]));
}
