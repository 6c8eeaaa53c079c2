/* What a stream carries when expressions or views use it after the read. */
#ifndef RUNTIME_PLACEMENT_STREAM_H
#define RUNTIME_PLACEMENT_STREAM_H

#include <bytewright/internal/placement.h>

/* Where a stream's data no longer lies as it was read. */
typedef struct bw_shift {
    size_t after;    /* all that follows this place; SIZE_MAX for none */
    size_t from, to; /* and what lies between these, in fields that kept their size */
} bw_shift;

typedef struct bw_kept {
    size_t version; /* raised when a write changes any stream, which makes views stale */
    bw_shift shift;
    bool is_new;        /* a write made it, so it had no layout that views could rely on */
    bw_list boundaries; /* bytes: a little-endian u4 for each */
    unsigned seeking;   /* views being read, which leave no boundaries */

    /* During a pass of the writer. */
    const bw_writer *writer;
    bw_out *out; /* NULL when its cursor is not in use */
    bw_io *next;
    bw_bytes unmatched; /* the boundaries that this pass has yet to meet */
    size_t matched;     /* the last that it met */
    bool moved;
    bool repeats; /* they give a place once for each boundary there */
    bw_shift found;
    bw_bytes fresh; /* what the pass wrote, if that differs from the stream's data */
} bw_kept;

/* The stream around `out`, if what is being written goes into that as it is. */
static inline bw_out *bw_enclosing(const bw_out *out) {
    return out->outer && !out->outer->fenced ? out->outer : NULL;
}

/* Notes for `out` and the streams around it that the output after `from` has moved about. */
static inline void bw_note_shift(const bw_writer *w, const bw_out *out, size_t from) {
    for (; out; out = bw_enclosing(out)) {
        bw_shift *found = out->whole ? &out->io->kept->found : NULL;
        if (found && (found->to == 0 || from - out->start < found->from))
            found->from = from - out->start;
        if (found)
            found->to = w->size - out->start;
    }
}

/* What streams and areas ask of the edits of views. A program without views links none of it. */
typedef struct bw_patch_hooks {
    bool (*patch_field)(bw_writer *w, size_t from, size_t to, const bw_field_rule *rule);
    bool (*close_stream)(bw_writer *w);
    bool (*finish_pass)(bw_writer *w, bool *changed);
} bw_patch_hooks;

#endif
