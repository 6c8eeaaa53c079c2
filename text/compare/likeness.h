/* Pairs edited items that have no key, by the edit distance between two stretches of a list. */
#ifndef BYTEWRIGHT_TEXT_COMPARE_LIKENESS_H
#define BYTEWRIGHT_TEXT_COMPARE_LIKENESS_H

#include "../common/tree.h"

typedef struct bw_stretch {
    size_t start, count;
} bw_stretch;

/* Sets `partners[i]` for those items of `before` that pair with one of `after`. Stretches that
 * are too long to search in linear time pair by position. */
bw_status bw_pair_by_likeness(const bw_records *const sides[2], bw_stretch before, bw_stretch after,
                              size_t *partners, bw_error *error);

#endif
