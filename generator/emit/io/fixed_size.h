/* Fields at constant offsets from a pointer `p`, whose bounds someone has checked. */
#ifndef GENERATOR_RUN_H
#define GENERATOR_RUN_H

#include "emit/io/site.h"

/* Neighbours in a seq that share one bounds check, and one `if`. */
typedef struct run {
    field *const *fields;
    size_t count; /* 0 when the first field is not of the kind */
    uint64_t size;
} run;

run run_at(const type *owner, size_t first);

/* Loads or stores, as the function reads or writes. */
void transfer_run(function *f, const run *fields);

/* One number or flat struct of the site's field, at `address`. */
void transfer_item(const site *at, size_t index, const char *place, const char *address);

/* `count` of them, back to back from `p`. */
void transfer_items(const site *at, const char *items, const char *count);

/* The bytes that a number or flat struct takes, or 0 for any other case. */
uint64_t fixed_size(const field *member, size_t index);

/* The condition under which such items lie in memory as they do in the file, or NULL for never. */
const char *copy_condition(const site *at);

/* The `bw_slot` table that names the place where a run, or a flat struct, is cut short. */
const char *slot_table(unit *file, const type *owner, const run *fields);
const char *flat_slots(unit *file, type *flat);

/* A doubt about a number that its case cannot hold. */
void check_range(const site *at, const storage *store, const char *place);

/* `min, max` of a case's numbers. */
const char *range_arguments(const site *at, const storage *store);

/* `bw_load_u4le` and the like. */
const char *number_function(const site *at, const storage *store, bool storing);

#endif
