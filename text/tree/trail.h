/* The way from the root to a value, kept as a chain on the stack and made text only when needed. */
#ifndef BYTEWRIGHT_TEXT_TREE_TRAIL_H
#define BYTEWRIGHT_TEXT_TREE_TRAIL_H

#include "member.h"
#include "print/sink.h"

#include <bytewright/text.h>

/* NULL is the root. */
typedef struct bw_trail {
    const struct bw_trail *parent;
    const bw_field *field;
    size_t index;        /* of an item, or BW_NONE for the whole field */
    const bw_value *key; /* that names the item better than its index does, or NULL */
} bw_trail;

/* Writes a path that selects by key where it can: `items[id=7].name`. */
bw_status bw_trail_write(bw_text *text, bw_sink *sink, const bw_trail *trail, bw_error *error);

/* Puts the trail, with plain indices, in front of a failure's path. Returns `status`. */
bw_status bw_trail_blame(const bw_trail *trail, bw_status status, bw_error *error);

/* Closes a sink, and gives the earlier of two failures: that of the walk, or its own. */
bw_status bw_sink_finish(bw_sink *sink, bw_status so_far, bw_error *error);

#endif
