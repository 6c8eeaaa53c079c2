/* What a record is known by, and whether two versions of one can be taken for the same record. */
#ifndef BYTEWRIGHT_TEXT_COMPARE_IDENTITY_H
#define BYTEWRIGHT_TEXT_COMPARE_IDENTITY_H

#include "../common/tree.h"

typedef enum bw_known_by {
    BW_BY_PLACE,
    BW_BY_LEAD, /* its first integer, which is as a rule an id or a kind, and may well repeat */
    BW_BY_NAME, /* its first string */
    BW_BY_KEY
} bw_known_by;

typedef struct bw_identity {
    bw_known_by by;
    bw_value value; /* NULL data for BW_BY_PLACE */
} bw_identity;

/* The best that an item of a list has, but none better than `best`. `arena` is its tree's. */
bw_identity bw_identity_of(const bw_field *list, void *item, bw_known_by best, bw_arena *arena);

/* How many of two records' fields differ. Inner structs count by their fields, and lists as one. */
typedef struct bw_distance {
    size_t fields, different;
} bw_distance;

bw_distance bw_distance_between(const bw_shape *shape, void *left, void *right);

static inline bool bw_mostly_same(bw_distance distance) {
    return distance.different <= 1 || 2 * distance.different < distance.fields;
}

/* Whether one record is surely an edit of the other, where no key says so: it has kept its name, or
 * only that has changed; or it has no name, and is mostly the same. */
bool bw_surely_same(const bw_shape *shape, void *left, void *right);

#endif
