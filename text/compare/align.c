/* Decides which item of one version of a list is which item of another. */
#include "align.h"

#include "identity.h"
#include "likeness.h"
#include "reflect/equal.h"

#include <stdlib.h>

static bw_status start_alignment(bw_alignment *alignment, size_t before, size_t after,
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

/* Sorts by the bits of the token from `shift` down, and keeps equal ones in order. Tokens are
 * hashes, so two or three bytes part them, in time that stays linear. */
static void sort_by_token(entry *entries, entry *spare, size_t count, int shift) {
    enum { FEW = 32, DIGITS = 256 };
    for (size_t i = 1, j; count <= FEW && i < count; i++) {
        const entry next = entries[i];
        for (j = i; j > 0 && entries[j - 1].token > next.token; j--)
            entries[j] = entries[j - 1];
        entries[j] = next;
    }
    if (count <= FEW || shift < 0)
        return;
    size_t ends[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        ends[(entries[i].token >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        ends[digit] += ends[digit - 1];
    for (size_t i = 0; i < count; i++)
        spare[ends[(entries[i].token >> shift) % DIGITS]++] = entries[i];
    memcpy(entries, spare, count * sizeof *entries);
    for (size_t digit = 0, start = 0; digit < DIGITS; start = ends[digit++])
        if (ends[digit] - start > 1)
            sort_by_token(entries + start, spare, ends[digit] - start, shift - 8);
}

/* Gives what an item is paired by, or returns false to leave it out. */
typedef bool token_function(const bw_records *records, size_t index, uint64_t *token);

/* Pairs unpaired items that have equal tokens: in order, or if `unique` only where each side has
 * the token once. */
static bw_status pair_by(bw_alignment *alignment, token_function *token,
                         const bw_records *const sides[2], bool unique, bw_error *error) {
    const size_t before = alignment->count[0];
    entry *entries = calloc(before + alignment->count[1] + 1, 2 * sizeof *entries);
    if (!entries)
        return bw_out_of_memory(error);
    size_t count = 0;
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < alignment->count[side]; i++) {
            if (alignment->partner[side][i] == BW_NONE &&
                token(sides[side], i, &entries[count].token))
                entries[count++].place = side * before + i;
        }
    }
    sort_by_token(entries, entries + count, count, 56);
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

static bool token_of_key(const bw_records *records, size_t index, uint64_t *token) {
    if (!records->keys || !records->keys[index].value.data)
        return false;
    *token = bw_hash_bytes(0, bw_scalar_bytes(records->keys[index].value));
    return true;
}

static bool token_of_content(const bw_records *records, size_t index, uint64_t *token) {
    *token = bw_items_hash(records->field->shape, (bw_items){bw_record_at(records, index), 1});
    return true;
}

static bool token_of_name(const bw_records *records, size_t index, uint64_t *token) {
    const bw_field *field = NULL;
    const bw_value name =
        bw_record_name(bw_resolve(records->field->shape, bw_record_at(records, index)), &field);
    *token = name.data ? bw_hash_bytes(0, bw_scalar_bytes(name)) : 0;
    return name.data != NULL;
}

static bool token_of_key_and_name(const bw_records *records, size_t index, uint64_t *token) {
    uint64_t key = 0;
    if (!token_of_key(records, index, &key) || !token_of_name(records, index, token))
        return false;
    *token = bw_hash_word(*token, key);
    return true;
}

static bool token_without_key(const bw_records *records, size_t index, uint64_t *token) {
    const bw_value record = bw_resolve(records->field->shape, bw_record_at(records, index));
    size_t fields = 0;
    *token = 0;
    BW_EACH_FIELD(field, record.shape->type) {
        if (!bw_is_data(field) || !bw_member_present(field, record.data) ||
            strcmp(field->id, records->field->key) == 0)
            continue;
        *token = bw_hash_word(*token, bw_field_hash(field, record.data));
        fields++;
    }
    return fields > 0;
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

static size_t namesakes(const bw_records *records, size_t index) {
    return records->keys[records->keys[index].first].count;
}

static bool same_key(const bw_records *const sides[2], size_t before, size_t after) {
    return bw_same_bytes(bw_scalar_bytes(sides[0]->keys[before].value),
                         bw_scalar_bytes(sides[1]->keys[after].value));
}

/* Among records with one key, the neighbours and the other fields tell which is which. */
static bw_status pair_repeats(bw_alignment *alignment, const bw_records *const sides[2],
                              bw_error *error) {
    BW_PASS(pair_by(alignment, token_of_content, sides, false, error));
    BW_PASS(pair_stretches(alignment, sides, error));
    for (size_t i = 0; i < alignment->count[0]; i++) {
        const size_t partner = alignment->partner[0][i];
        if (partner != BW_NONE && !same_key(sides, i, partner))
            alignment->partner[0][i] = alignment->partner[1][partner] = BW_NONE;
    }
    BW_PASS(pair_by(alignment, token_of_key_and_name, sides, false, error));
    return pair_by(alignment, token_of_key, sides, false, error);
}

/* Parts the pairs that neither a key nor their content bears out. */
static void part_doubtful(bw_alignment *alignment, const bw_records *const sides[2], bool by_key,
                          bw_pairing pairing) {
    const bw_shape *shape = sides[0]->field->shape;
    for (size_t i = 0; i < alignment->count[0]; i++) {
        const size_t partner = alignment->partner[0][i];
        if (partner == BW_NONE)
            continue;
        void *before = bw_record_at(sides[0], i), *after = bw_record_at(sides[1], partner);
        bool sure = pairing == BW_PAIR_LIKELY;
        if (by_key && !same_key(sides, i, partner))
            sure = bw_mostly_same(bw_distance_between(shape, before, after));
        else if (!sure)
            sure = (by_key && namesakes(sides[0], i) == 1 && namesakes(sides[1], partner) == 1) ||
                   bw_surely_same(shape, before, after);
        if (!sure)
            alignment->partner[0][i] = alignment->partner[1][partner] = BW_NONE;
    }
}

static bw_status align_by_key(bw_alignment *alignment, const bw_records *const sides[2],
                              bw_pairing pairing, bw_error *error) {
    BW_PASS(pair_by(alignment, token_of_key, sides, true, error));
    if (sides[0]->repeats || sides[1]->repeats)
        BW_PASS(pair_repeats(alignment, sides, error));
    if (pairing == BW_PAIR_KEYS)
        return BW_OK;
    BW_PASS(pair_by(alignment, token_without_key, sides, true, error));
    return pair_by(alignment, token_of_name, sides, true, error);
}

static bw_status align_by_content(bw_alignment *alignment, const bw_records *const sides[2],
                                  bw_error *error) {
    /* A bare value has nothing but its place to be known by, while the list keeps its length. */
    if (bw_is_scalar(sides[0]->field->shape) && alignment->count[0] == alignment->count[1]) {
        for (size_t i = 0; i < alignment->count[0]; i++)
            join(alignment, i, i);
        return BW_OK;
    }
    if (pair_ends(alignment, sides))
        return BW_OK;
    BW_PASS(pair_by(alignment, token_of_content, sides, true, error));
    BW_PASS(pair_by(alignment, token_of_name, sides, true, error));
    return pair_stretches(alignment, sides, error);
}

bw_status bw_align(bw_alignment *alignment, const bw_records *before, const bw_records *after,
                   bw_pairing pairing, bw_arena *scratch, bw_error *error) {
    const bw_records *const sides[2] = {before, after};
    const bool by_key = before->keys && !before->keyless && !after->keyless;
    BW_PASS(start_alignment(alignment, before->items.count, after->items.count, scratch, error));
    BW_PASS(by_key ? align_by_key(alignment, sides, pairing, error)
                   : align_by_content(alignment, sides, error));
    part_doubtful(alignment, sides, by_key, pairing);
    return BW_OK;
}

static bool keeps_order(const size_t *partners, size_t count) {
    for (size_t i = 0, last = 0; i < count; i++) {
        if (partners[i] < last)
            return false;
        last = partners[i] == BW_NONE ? last : partners[i];
    }
    return true;
}

/* The items that stay are a longest rising run of old indices, found by patience sorting. */
bw_status bw_alignment_moves(const bw_alignment *alignment, const bool **moved, bw_arena *scratch,
                             bw_error *error) {
    const size_t *partners = alignment->partner[1], count = alignment->count[1];
    *moved = NULL;
    if (keeps_order(partners, count))
        return BW_OK;
    size_t *tops = bw_arena_items(scratch, count, 2 * sizeof *tops);
    bool *marks = bw_arena_items(scratch, count, sizeof *marks);
    if (!tops || !marks)
        return bw_out_of_memory(error);
    size_t *previous = tops + count, piles = 0;
    for (size_t i = 0; i < count; i++) {
        marks[i] = partners[i] != BW_NONE;
        if (!marks[i])
            continue;
        size_t low = 0;
        for (size_t high = piles; low < high;) {
            const size_t middle = low + (high - low) / 2;
            if (partners[tops[middle]] < partners[i])
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low > 0 ? tops[low - 1] : BW_NONE;
        tops[low] = i;
        piles += low == piles;
    }
    for (size_t i = tops[piles - 1]; i != BW_NONE; i = previous[i])
        marks[i] = false;
    *moved = marks;
    return BW_OK;
}
