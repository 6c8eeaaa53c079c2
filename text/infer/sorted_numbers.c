/* Sorted lists of numbers. */
#include "claim.h"

#include <stdlib.h>

bw_status bw_values_add(bw_list *values, uint64_t value, bw_arena *arena) {
    uint64_t *entry = bw_list_insert(values, values->count, sizeof value, arena);
    if (entry)
        *entry = value;
    return entry ? BW_OK : BW_ERROR_MEMORY;
}

static int by_value(const void *left, const void *right) {
    const uint64_t first = *(const uint64_t *)left, second = *(const uint64_t *)right;
    return (first > second) - (first < second);
}

void bw_values_sort(bw_list *values) {
    if (values->count > 0)
        qsort(values->items, values->count, sizeof(uint64_t), by_value);
}

size_t bw_values_below(const bw_list *sorted, uint64_t limit) {
    size_t below = 0;
    for (size_t above = sorted->count; below < above;) {
        const size_t middle = below + (above - below) / 2;
        if (((const uint64_t *)sorted->items)[middle] < limit)
            below = middle + 1;
        else
            above = middle;
    }
    return below;
}

bool bw_values_have(const bw_list *sorted, uint64_t value) {
    const size_t at = bw_values_below(sorted, value);
    return at < sorted->count && ((const uint64_t *)sorted->items)[at] == value;
}
