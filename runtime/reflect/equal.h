/* Equality and hashing, for parts of trees. */
#ifndef RUNTIME_REFLECT_EQUAL_H
#define RUNTIME_REFLECT_EQUAL_H

#include "support.h"

/* Reading a field can fail. Values then count as unequal, and the failure is kept here. */
typedef struct bw_comparer {
    bw_scope scope;
    bw_arena *left_arena, *right_arena; /* without them, hints are compared as they stand */
    bw_status status;
    bw_error *error;

    bool by_name;   /* values of different shapes may be equal */
    bool reads;     /* a view that only the left has claimed is read on the right */
    bool instances; /* these count too, unread: structs that have any need the same memory */

    bw_error *place; /* if not NULL, gets the path of the difference, and `differing` its values */
    bw_value differing[2];
    unsigned depth;
    struct bw_selections *shortcuts; /* while it is within a list */
} bw_comparer;

/* Whether a data field is present, or a hint holds something. */
bool bw_holds_value(bw_comparer *comparer, const bw_field *field, void *owner, bw_arena *arena);

bool bw_values_equal(bw_comparer *comparer, bw_value left, bw_value right);
bool bw_field_equal(bw_comparer *comparer, const bw_field *field, void *left, void *right);
bool bw_items_equal(bw_comparer *comparer, const bw_shape *shape, bw_items left, bw_items right);

/* These are the same for values whose data is equal. */
uint64_t bw_field_hash(const bw_field *field, void *owner);
uint64_t bw_items_hash(const bw_shape *shape, bw_items items);

#endif
