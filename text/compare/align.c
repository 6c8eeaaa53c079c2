/* Decides which item of one version of a list is which item of another. */
#include "align.h"

#include "likeness.h"
#include "reflect/equal.h"

#include <stdlib.h>

bw_status bw_alignment_start(bw_alignment *alignment, size_t before, size_t after,
                             bw_arena *scratch, bw_error *error) {
    size_t *partners = bw_arena_items(scratch, before + after, sizeof *partners);
    if (!partners)
        return bw_out_of_memory(error);
    for (size_t i = 0; i < before + after; i++)
        partners[i] = BW_NONE;
    *alignment = (bw_alignment){{partners, partners + before}, {before, after}};
    return BW_OK;
}

static void join(bw_alignment *alignment, size_t before, size_t after) {
    alignment->partner[0][before] = after;
    alignment->partner[1][after] = before;
}

typedef struct entry {
    uint64_t token;
    size_t place; /* the index, counting on through the second side */
} entry;

static int by_token(const void *left, const void *right) {
    const entry *first = left, *second = right;
    if (first->token != second->token)
        return first->token < second->token ? -1 : 1;
    return first->place < second->place ? -1 : 1;
}

bw_status bw_alignment_pair(bw_alignment *alignment, bw_token_function token, const void *user,
                            bool unique, bw_error *error) {
    const size_t before = alignment->count[0];
    entry *entries = calloc(before + alignment->count[1] + 1, sizeof *entries);
    if (!entries)
        return bw_out_of_memory(error);
    size_t count = 0;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < alignment->count[side]; i++) {
            if (alignment->partner[side][i] == BW_NONE &&
                token(user, side, i, &entries[count].token))
                entries[count++].place = side * before + i;
        }
    }
    qsort(entries, count, sizeof *entries, by_token);
    for (size_t start = 0, end = 0; start < count; start = end) {
        size_t middle = start;
        for (; end < count && entries[end].token == entries[start].token; end++)
            middle += entries[end].place < before;
        if (unique && end - start != 2)
            continue;
        for (size_t i = start, j = middle; i < middle && j < end; i++, j++)
            join(alignment, entries[i].place, entries[j].place - before);
    }
    free(entries);
    return BW_OK;
}

static const bw_records *side_of(const void *user, size_t side) {
    return ((const bw_records *const *)user)[side];
}

bool bw_token_of_key(const void *user, size_t side, size_t index, uint64_t *token) {
    const bw_records *records = side_of(user, side);
    if (!records->keys || !records->keys[index].value.data)
        return false;
    *token = bw_hash_bytes(0, bw_scalar_bytes(records->keys[index].value));
    return true;
}

bool bw_token_of_content(const void *user, size_t side, size_t index, uint64_t *token) {
    const bw_records *records = side_of(user, side);
    *token = bw_items_hash(records->field->shape, (bw_items){bw_record_at(records, index), 1});
    return true;
}

static bool token_of_name(const void *user, size_t side, size_t index, uint64_t *token) {
    const bw_records *records = side_of(user, side);
    const bw_field *field = NULL;
    const bw_value name =
        bw_record_name(bw_resolve(records->field->shape, bw_record_at(records, index)), &field);
    *token = name.data ? bw_hash_bytes(0, bw_scalar_bytes(name)) : 0;
    return name.data != NULL;
}

static bool join_if_equal(bw_alignment *alignment, const bw_records *const sides[2], size_t before,
                          size_t after) {
    bw_comparer data = {.scope = BW_SCOPE_DATA};
    if (!bw_items_equal(&data, sides[0]->field->shape,
                        (bw_items){bw_record_at(sides[0], before), 1},
                        (bw_items){bw_record_at(sides[1], after), 1}))
        return false;
    join(alignment, before, after);
    return true;
}

/* Pairs what is equal at both ends, and a single item between. True if no more can be paired. */
static bool pair_ends(bw_alignment *alignment, const bw_records *const sides[2]) {
    const size_t before = alignment->count[0], after = alignment->count[1];
    const size_t most = before < after ? before : after;
    size_t head = 0, tail = 0;
    while (head < most && join_if_equal(alignment, sides, head, head))
        head++;
    while (head + tail < most &&
           join_if_equal(alignment, sides, before - 1 - tail, after - 1 - tail))
        tail++;
    if (before == after && head + tail + 1 == most)
        join(alignment, head, head);
    return head + tail + (before == after) >= most;
}

static bw_stretch unpaired_from(const bw_alignment *alignment, size_t side, size_t start) {
    size_t end = start;
    while (end < alignment->count[side] && alignment->partner[side][end] == BW_NONE)
        end++;
    return (bw_stretch){start, end - start};
}

/* Takes each stretch of unpaired items with the one that follows the same neighbour. */
static bw_status pair_stretches(bw_alignment *alignment, const bw_records *const sides[2],
                                bw_error *error) {
    for (size_t start = 0; start < alignment->count[0];) {
        const bw_stretch before = unpaired_from(alignment, 0, start);
        const bw_stretch after =
            unpaired_from(alignment, 1, start ? alignment->partner[0][start - 1] + 1 : 0);
        BW_PASS(bw_pair_by_likeness(sides, before, after, alignment->partner[0], error));
        for (size_t i = start; i < start + before.count; i++) {
            if (alignment->partner[0][i] != BW_NONE)
                join(alignment, i, alignment->partner[0][i]);
        }
        start += before.count + 1;
    }
    return BW_OK;
}

static bw_status align_by_key(bw_alignment *alignment, const bw_records *const sides[2],
                              bw_error *error) {
    BW_PASS(bw_alignment_pair(alignment, bw_token_of_key, sides, true, error));
    if (!sides[0]->repeats && !sides[1]->repeats)
        return BW_OK;
    BW_PASS(bw_alignment_pair(alignment, bw_token_of_content, sides, false, error));
    return bw_alignment_pair(alignment, bw_token_of_key, sides, false, error);
}

bw_status bw_align(bw_alignment *alignment, const bw_records *before, const bw_records *after,
                   bw_arena *scratch, bw_error *error) {
    const bw_records *const sides[2] = {before, after};
    const size_t count = before->items.count;
    BW_PASS(bw_alignment_start(alignment, count, after->items.count, scratch, error));
    if (before->keys && !before->keyless && !after->keyless)
        return align_by_key(alignment, sides, error);

    /* A bare value has nothing but its place to be known by, while the list keeps its length. */
    if (bw_is_scalar(before->field->shape) && count == after->items.count) {
        for (size_t i = 0; i < count; i++)
            join(alignment, i, i);
        return BW_OK;
    }
    if (pair_ends(alignment, sides))
        return BW_OK;
    BW_PASS(bw_alignment_pair(alignment, bw_token_of_content, sides, true, error));
    BW_PASS(bw_alignment_pair(alignment, token_of_name, sides, true, error));
    return pair_stretches(alignment, sides, error);
}

bool bw_alignment_reorders(const bw_alignment *alignment) {
    size_t last = 0;
    for (size_t i = 0; i < alignment->count[0]; i++) {
        const size_t partner = alignment->partner[0][i];
        if (partner == BW_NONE)
            continue;
        if (partner < last)
            return true;
        last = partner;
    }
    return false;
}
