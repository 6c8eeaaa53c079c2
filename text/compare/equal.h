/* Equality and hashing of values in trees of one type. */
#ifndef BYTEWRIGHT_TEXT_COMPARE_EQUAL_H
#define BYTEWRIGHT_TEXT_COMPARE_EQUAL_H

#include "../tree/member.h"

/* Each takes in the one before it. */
typedef enum bw_compare_depth {
    BW_COMPARE_DATA,
    BW_COMPARE_CONTENT, /* with the hints that keep bytes, wherever those lie */
    BW_COMPARE_LAYOUT   /* with the hints that keep positions and packing */
} bw_compare_depth;

/* Reading a hint can fail. Values then count as unequal, and the failure is kept here. */
typedef struct bw_comparer {
    bw_compare_depth depth;
    bw_arena *left_arena, *right_arena; /* not needed for BW_COMPARE_DATA */
    bw_status status;
    bw_error *error;
} bw_comparer;

/* Whether a field is among those compared at this depth. */
bool bw_is_compared(const bw_field *field, bw_compare_depth depth);

/* Whether a data field is present, or a hint holds something. */
bool bw_holds_value(bw_comparer *comparer, const bw_field *field, void *owner, bw_arena *arena);

bool bw_struct_equal(bw_comparer *comparer, const bw_type *type, void *left, void *right);
bool bw_field_equal(bw_comparer *comparer, const bw_field *field, void *left, void *right);
bool bw_items_equal(bw_comparer *comparer, const bw_shape *shape, bw_items left, bw_items right);

/* These are the same for values whose data is equal. */
uint64_t bw_field_hash(const bw_field *field, void *owner);
uint64_t bw_items_hash(const bw_shape *shape, bw_items items);

#endif
