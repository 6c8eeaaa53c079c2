/* What a stream carries when expressions or views use it after the read. */
#ifndef RUNTIME_FEATURES_STREAM_H
#define RUNTIME_FEATURES_STREAM_H

#include <bytewright/internal/placement.h>

/* The edits of one view. */
typedef struct bw_patch {
    struct bw_patch *next;
    size_t position;
    bw_bytes source;
    uint8_t bytes[];
} bw_patch;

typedef struct bw_kept {
    size_t version; /* raised when a write changes any stream, which makes views stale */
    bw_patch *patches;

    bw_list marks;    /* bytes: a little-endian u4 for each */
    unsigned seeking; /* views being read or written, which leave no marks */
    size_t stable;    /* nothing before this has moved since the read; SIZE_MAX if nothing has */

    /* During a pass of the writer. */
    const bw_writer *writer;
    bw_out *out; /* NULL when its cursor is not in use */
    bw_io *next;
    bw_bytes unmatched; /* the marks that this pass has yet to meet */
    size_t matched;     /* the last that it met */
    bool moved;
    bw_bytes fresh; /* what the pass wrote, if that differs from the stream's data */
} bw_kept;

#endif
