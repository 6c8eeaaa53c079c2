/* Keeps an edit from leaving a size, count, offset or checksum stale that the schema calls plain.
 */
#ifndef BYTEWRIGHT_TEXT_INFER_STALE_H
#define BYTEWRIGHT_TEXT_INFER_STALE_H

#include "claim.h"

#include <bytewright/save.h>

/* Start one as `{format, options, .arena.limit = limit}`, and free its arena. */
typedef struct bw_stale_guard {
    const bw_format *format;
    const bw_save_options *options;
    bw_arena arena;
    bw_claims claims;
    bw_changes changes; /* in the result */
} bw_stale_guard;

/* Takes the claims from the options, or finds those of the original that the edit may have broken.
 * The original's root may be NULL, and its tree need not last. */
bw_status bw_stale_prepare(bw_stale_guard *guard, bw_tree original, bw_bytes result,
                           bw_error *error);

/* Tests them in `reread`, which was read from `result`. */
bw_status bw_stale_check(bw_stale_guard *guard, bw_bytes result, bw_tree reread, bw_error *error);

/* Prints the claims of a file, as bw_save_options.relations takes them. */
bw_status bw_stale_list(const bw_format *format, bw_tree tree, bw_bytes file, bw_sink *sink,
                        bw_error *error);

#endif
