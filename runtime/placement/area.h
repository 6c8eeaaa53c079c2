/* An area while it is being written. */
#ifndef RUNTIME_PLACEMENT_AREA_H
#define RUNTIME_PLACEMENT_AREA_H

#include <bytewright/internal/placement.h>

/* What a bw_placing allows. A position has to leave `phase` when divided by `unit`. */
typedef struct bw_leeway {
    uint32_t least, unit, phase, align;
    uint16_t pinned, relative; /* wide, so that there is no padding to compare */
} bw_leeway;

/* One run's bytes, and where they go. */
typedef struct bw_piece {
    bw_bytes bytes;
    const bw_run *hint; /* may be NULL */
    uint64_t target;

    bw_leeway leeway;
    bool evicted; /* it was found to differ from the bytes that it shared */
    bool blocked; /* it is pinned, and other data needs its bytes */
} bw_piece;

/* While every run is as it was read, the area is its old bytes and nothing is collected. */
typedef struct bw_layout {
    bw_area *area;
    struct bw_layout *next;
    bool collecting, stale, written;
    bool sealed;      /* a run reads to its end */
    bool provisional; /* runs were left overlapping, though their bytes do not agree yet */

    bw_list pieces;  /* of bw_piece, in the order that passes meet them */
    size_t met;      /* how many this pass has */
    bw_bytes fields; /* the stream's bytes before the area */
    bw_list parts;   /* of bw_bytes, which make up the area once it is laid out */
    size_t size;     /* of the area */
    size_t used;     /* of which this many bytes end with the last run */
} bw_layout;

/* Gives each piece its target, and the layout its parts. Until the writer has `settled`, a run may
 * overlap computed fields that are still wrong, so it keeps its place even where bytes differ. */
bool bw_lay_out(bw_writer *w, bw_layout *layout, bool settled);

/* Runs are linked as they were read, so a link may lead into a list's items from before a push. */
#ifdef BW_SANITIZED
#define BW_FOLLOWS_RUNS __attribute__((no_sanitize_address))
#else
#define BW_FOLLOWS_RUNS
#endif

#endif
