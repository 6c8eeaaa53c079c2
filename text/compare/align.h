/* Decides which item of one version of a list is which item of another. */
#ifndef BYTEWRIGHT_TEXT_COMPARE_ALIGN_H
#define BYTEWRIGHT_TEXT_COMPARE_ALIGN_H

#include "../common/tree.h"
#include "reflect/map.h"

/* For each item of either side, its partner on the other, or BW_NONE. */
typedef struct bw_alignment {
    size_t *partner[2];
    size_t count[2];
} bw_alignment;

typedef enum bw_pairing {
    BW_PAIR_LIKELY, /* for people to read */
    BW_PAIR_SURE,   /* a doubtful pair is one record removed and another added */
    BW_PAIR_KEYS    /* the lists have no common past, so another key is another record */
} bw_pairing;

/* Records with a key pair up by it, and then when little but the key has changed. Others pair up
 * when they are equal, then when they have the same name, and then by likeness to what lies between
 * the same neighbours. */
bw_status bw_align(bw_alignment *alignment, const bw_records *before, const bw_records *after,
                   bw_pairing pairing, bw_arena *scratch, bw_error *error);

/* Marks, by new index, the fewest items that have to move to give the new order. `*moved` is NULL
 * if the order is the same. */
bw_status bw_alignment_moves(const bw_alignment *alignment, const bool **moved, bw_arena *scratch,
                             bw_error *error);

#endif
