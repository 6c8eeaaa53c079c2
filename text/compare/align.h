/* Decides which item of one version of a list is which item of another. */
#ifndef BYTEWRIGHT_TEXT_COMPARE_ALIGN_H
#define BYTEWRIGHT_TEXT_COMPARE_ALIGN_H

#include "../shared/tree.h"
#include "reflect/map.h"

/* For each item of either side, its partner on the other, or BW_NONE. */
typedef struct bw_alignment {
    size_t *partner[2];
    size_t count[2];
} bw_alignment;

/* Records with a key pair up by it. Others pair up when they are equal, then when they have the
 * same name, and then by likeness to what lies between the same neighbours. */
bw_status bw_align(bw_alignment *alignment, const bw_records *before, const bw_records *after,
                   bw_arena *scratch, bw_error *error);

/* Whether the items that both sides have are in another order. */
bool bw_alignment_reorders(const bw_alignment *alignment);

/* An alignment that pairs nothing yet. */
bw_status bw_alignment_start(bw_alignment *alignment, size_t before, size_t after,
                             bw_arena *scratch, bw_error *error);

/* Gives what an item is paired by, or returns false to leave it out. */
typedef bool (*bw_token_function)(const void *user, size_t side, size_t index, uint64_t *token);

/* Pairs unpaired items that have equal tokens: in order, or if `unique` only where each side has
 * the token once. */
bw_status bw_alignment_pair(bw_alignment *alignment, bw_token_function token, const void *user,
                            bool unique, bw_error *error);

/* Tokens for a `user` that is an array of two pointers to bw_records. */
bool bw_token_of_key(const void *user, size_t side, size_t index, uint64_t *token);
bool bw_token_of_content(const void *user, size_t side, size_t index, uint64_t *token);

#endif
