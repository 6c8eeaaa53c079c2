/* Pairs edited items that have no key, by the edit distance between two stretches of a list. */
#include "likeness.h"

#include "reflect/equal.h"
#include "reflect/map.h"

#include <stdlib.h>

enum {
    PARTS = 16,    /* an item's fields are hashed into this many parts */
    GAP_COST = 64, /* of adding or removing an item, and of changing all of one */
    SLACK = 8,     /* how far beyond the difference in length a pairing may stray */
    MAX_BAND = 128
};

typedef struct signature {
    uint16_t parts[PARTS]; /* 0 where there is no field */
} signature;

static signature sign(const bw_records *records, size_t index) {
    signature result = {{0}};
    const bw_shape *shape = records->field->shape;
    const bw_items item = {bw_record_at(records, index), 1};
    const bw_value value = bw_resolve(shape, item.data);
    if (!bw_holds_struct(value)) {
        result.parts[0] = (uint16_t)(bw_items_hash(shape, item) | 1);
        return result;
    }
    size_t part = 0;
    BW_EACH_FIELD(field, value.shape->type) {
        if (!bw_is_data(field) || !bw_member_present(field, value.data))
            continue;
        const uint64_t hash = bw_field_hash(field, value.data);
        result.parts[part] = (uint16_t)(bw_hash_word(result.parts[part], hash) | 1);
        part = (part + 1) % PARTS;
    }
    return result;
}

static uint64_t change_cost(const signature *left, const signature *right) {
    unsigned used = 0, different = 0;
    for (size_t i = 0; i < PARTS; i++) {
        used += (left->parts[i] | right->parts[i]) != 0;
        different += left->parts[i] != right->parts[i];
    }
    return used ? GAP_COST * different / used : 0;
}

typedef enum step { STEP_PAIR, STEP_REMOVE, STEP_ADD } step;

/* The cells near the diagonal of the table of costs. Cell (row, band) stands for the first `row`
 * items before and the first `row + band - lead` items after. */
typedef struct search {
    size_t rows, columns, lead, width;
    signature *signatures; /* those before, then those after */
    uint8_t *steps;
} search;

static void fill_steps(const search *table) {
    const uint64_t far = UINT64_MAX / 2;
    uint64_t costs[MAX_BAND + 1];
    for (size_t band = 0; band <= MAX_BAND; band++)
        costs[band] = far;
    costs[table->lead] = 0;
    for (size_t row = 0; row <= table->rows; row++) {
        for (size_t band = 0; band < table->width; band++) {
            const size_t column = row + band - table->lead;
            if (row + band < table->lead || column > table->columns || row + column == 0)
                continue;
            uint64_t best = far;
            step choice = STEP_PAIR;
            if (row > 0 && column > 0)
                best = costs[band] + change_cost(&table->signatures[row - 1],
                                                 &table->signatures[table->rows + column - 1]);
            if (row > 0 && costs[band + 1] + GAP_COST < best)
                best = costs[band + 1] + GAP_COST, choice = STEP_REMOVE;
            if (column > 0 && band > 0 && costs[band - 1] + GAP_COST < best)
                best = costs[band - 1] + GAP_COST, choice = STEP_ADD;
            costs[band] = best;
            table->steps[row * table->width + band] = (uint8_t)choice;
        }
    }
}

bw_status bw_pair_by_likeness(const bw_records *const sides[2], bw_stretch before, bw_stretch after,
                              size_t *partners, bw_error *error) {
    const size_t shorter = before.count < after.count ? before.count : after.count;
    const size_t longer = before.count + after.count - shorter;
    search table = {.rows = before.count,
                    .columns = after.count,
                    .lead = before.count - shorter + SLACK,
                    .width = longer - shorter + 2 * SLACK + 1};
    if (shorter == 0 || longer == 1 || table.width > MAX_BAND) {
        for (size_t i = 0; i < shorter; i++)
            partners[before.start + i] = after.start + i;
        return BW_OK;
    }
    table.signatures = calloc(before.count + after.count, sizeof *table.signatures);
    table.steps = calloc(before.count + 1, table.width);
    const bool allocated = table.signatures && table.steps;
    if (allocated) {
        for (size_t i = 0; i < before.count; i++)
            table.signatures[i] = sign(sides[0], before.start + i);
        for (size_t i = 0; i < after.count; i++)
            table.signatures[before.count + i] = sign(sides[1], after.start + i);
        fill_steps(&table);
        for (size_t row = before.count, column = after.count; row > 0 && column > 0;) {
            const step choice = table.steps[row * table.width + column + table.lead - row];
            row -= choice != STEP_ADD;
            column -= choice != STEP_REMOVE;
            if (choice == STEP_PAIR)
                partners[before.start + row] = after.start + column;
        }
    }
    free(table.signatures);
    free(table.steps);
    return allocated ? BW_OK : bw_out_of_memory(error);
}
