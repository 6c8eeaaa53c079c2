/* What generated code calls for the checksums in a `-bw-write`. */
#ifndef BYTEWRIGHT_SUMMING_H
#define BYTEWRIGHT_SUMMING_H

#include <bytewright/checksum.h>
#include <bytewright/internal/writer.h>

static inline void bw_sum_bytes(bw_sum *sum, bw_bytes bytes) {
    if (bytes.data)
        bw_sum_add(sum, bytes.data, bytes.size);
    else
        bw_sum_add_zeros(sum, bytes.size);
}

/* Its stream has the edits of views, which the view's own `source` lacks. */
static inline void bw_sum_view(bw_sum *sum, const bw_view *view) {
    const bw_io *io = view->io;
    if (io && view->position <= io->size && view->source.size <= io->size - view->position)
        bw_sum_add(sum, io->data + view->position, view->source.size);
}

/* A partial sum under way. */
typedef struct bw_summing {
    bw_sum sum;
    size_t open_at; /* where the last range ended, if that was within a byte */
} bw_summing;

/* One that is not the first of its checksum starts from zero. */
static inline bw_summing bw_summing_start(const bw_checksum *algorithm, bool first) {
    const bw_summing summing = {{first ? algorithm->start : 0, algorithm, 0}, 0};
    return summing;
}

/* Adds the bytes of a stream that the fields from `first` to `last` touch. A byte that this range
 * shares with the one before it counts once. */
void bw_sum_range(bw_summing *summing, const uint8_t *stream, const bw_span *first,
                  const bw_span *last);

/* The same, with zeros for the bytes of a hole. */
void bw_sum_around(bw_summing *summing, const uint8_t *stream, const bw_span *first,
                   const bw_span *last, size_t hole, size_t hole_size);

static inline const uint8_t *bw_stream_start(const bw_writer *w) {
    return (const uint8_t *)((uintptr_t)w->data + w->out->start); /* NOLINT: it may wrap */
}

/* The bytes of the current stream. Where a later bit field may yet change the last byte of the
 * span, they are those of the last pass. */
static inline const uint8_t *bw_stream_bytes(const bw_writer *w, const bw_span *last) {
    const bw_out *out = w->out;
    return last->open && out->whole && last->offset + last->size <= out->io->size
               ? out->io->data
               : bw_stream_start(w);
}

static inline bw_partial bw_partial_of(const bw_summing *summing) {
    const bw_partial partial = {summing->sum.state, summing->sum.size};
    return partial;
}

static inline bool bw_update_partial(bw_writer *w, bw_partial *place, const bw_summing *summing) {
    const bw_partial partial = bw_partial_of(summing);
    return bw_update(w, place, &partial, sizeof partial);
}

/* Each adds a partial sum: the first of its checksum, or a later one. */
static inline void bw_sum_resume(bw_sum *sum, bw_partial first) {
    sum->state = first.state;
    sum->size = (size_t)first.size;
}

bool bw_sum_join(bw_context *c, bw_sum *sum, bw_partial next);

#endif
