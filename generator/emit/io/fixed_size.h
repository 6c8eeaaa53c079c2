/* Fields at constant offsets from a pointer `p`, whose bounds someone has checked. */
#ifndef GENERATOR_FIXED_SIZE_H
#define GENERATOR_FIXED_SIZE_H

#include "emit/io/printer.h"

/* The condition that `size` bytes are not there to be taken; and the appending of as many,
 * `count` times unless that is "". Both set `p`. */
const char *lacks_bytes(const site *at, uint64_t size);
void append_bytes(const site *at, const char *count, uint64_t size);

/* Loads or stores, as the function reads or writes. */
void transfer_batch(function *f, const batch *fields);

/* One number or flat struct of the site's field, at `address`. */
void transfer_item(const site *at, size_t index, const char *place, const char *address);

/* `count` of them, back to back from `start`. */
void transfer_items(const site *at, const char *items, const char *count, const char *start);

/* The condition under which such items lie in memory as they do in the file, or NULL for never. */
const char *copy_condition(const site *at);

/* The `bw_slot` table that names the place where a batch is cut short. */
const char *slot_table(unit *file, const type *owner, const batch *fields);

/* The call that reports a number or flat struct as cut short. */
const char *cut_short(const site *at, size_t index);

/* A doubt about a number that its case cannot hold. */
void check_range(const site *at, const storage *store, const char *place);

/* `min, max` of a case's numbers. */
const char *range_arguments(const site *at, const storage *store);

/* A call of `bw_load_u4le` or the like; in a writer, of `bw_store_u4le`. */
const char *number_call(const site *at, const storage *store, const char *arguments);

#endif
