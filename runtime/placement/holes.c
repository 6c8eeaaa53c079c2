/* Claimed views, which hold their bytes themselves. The unread end of their stream is kept as gaps,
 * with holes between. One pass of the writer collects what the views write, and the next fills the
 * holes with it. Every hole has to be filled, and no view may lie elsewhere. */
#include "holes.h"

#include <stdlib.h>

typedef struct fill {
    bw_view *view;
    const bw_io *io;
    size_t position;
    bw_bytes bytes;
    size_t room;   /* its size; or more, if it has shrunk and leaves zeros behind it */
    size_t placed; /* how many of its bytes this pass has found a hole for */
    bool resizes, overlaps;
} fill;

typedef struct bw_fills {
    bw_list collected; /* of fill: from this pass */
    bw_list active;    /* from the last, by stream and place */
    bool changed;
} bw_fills;

static int by_stream_and_place(const void *a, const void *b) {
    const fill *first = a, *second = b;
    if (first->io != second->io)
        return (uintptr_t)first->io < (uintptr_t)second->io ? -1 : 1;
    return (first->position > second->position) - (first->position < second->position);
}

/* Of two that overlap, the first is the one that has grown. */
static void sort_fills(fill *fills, size_t count) {
    if (count > 1)
        qsort(fills, count, sizeof *fills, by_stream_and_place);
    for (fill *at = fills; count > 0 && at + 1 < fills + count; at++) {
        const size_t distance = at[1].position - at->position;
        if (at->io == at[1].io && at->room > distance) {
            at->room = distance;
            at->overlaps = at->bytes.size > distance;
        }
    }
}

static bool finish_fills(bw_writer *w, bool *changed) {
    bw_fills *all = w->fills;
    const bw_list old = all->active;
    *changed = all->changed || all->collected.count != old.count;
    for (size_t i = 0; i < old.count && !*changed; i++) {
        const fill *each = (const fill *)old.items + i;
        const bool misfit = each->overlaps || each->placed < each->bytes.size;
        if (each->view->misfit != misfit &&
            !bw_correct(w, &each->view->misfit, &misfit, sizeof misfit))
            return false;
    }
    if (all->collected.count != old.count)
        bw_changed(w, all);
    *all = (bw_fills){.collected = {old.items, 0, old.capacity}, .active = all->collected};
    sort_fills(all->active.items, all->active.count);
    return true;
}

static bool start_fills(bw_writer *w) {
    if (!w->fills)
        w->fills = bw_alloc_zeroed(&w->context, sizeof *w->fills);
    w->finish_fills = finish_fills;
    return w->fills != NULL;
}

/* Makes the next pass see a view that has other bytes or another place. */
static bool renew_view(bw_writer *w, bw_view *view, bw_view now) {
    w->fills->changed = true;
    return bw_correct(w, view, &now, sizeof now);
}

bool bw_view_locate(bw_writer *w, bw_view *view, bool present, bw_io *io, int64_t position,
                    int64_t length) {
    if (!start_fills(w) || !bw_remember(&w->context, view, sizeof *view))
        return false;
    bw_view now = *view;
    now.io = present && io && io->kept && (uint64_t)position <= BW_MAX_INPUT ? io : NULL;
    if (!now.io) {
        view->io = NULL;
        return present ? bw_doubt(w, "has a value, but no place in the file")
                       : bw_doubt(w, "has a value, but its `if` does not hold; remove it");
    }
    now.position = (size_t)position;
    now.stream_size = io->size;
    now.edited = true;
    if (!view->source.data) {
        now.given = true;
        now.source.size = (uint64_t)length <= BW_MAX_INPUT ? (size_t)length : 0;
        now.stated = length;
    }
    if (now.io != view->io || now.position != view->position)
        return renew_view(w, view, now);
    *view = now;
    return true;
}

bool bw_collect_fill(bw_writer *w, bw_view *view, const bw_view_rule *rule, bw_bytes written) {
    bw_view now = *view;
    if (!view->source.data || !bw_same(written, view->patch.data ? view->patch : view->source)) {
        uint8_t *copy = bw_alloc(&w->context, written.size + 1);
        if (!copy)
            return false;
        now.patch = (bw_bytes){memcpy(copy, written.data, written.size), written.size};
        now.source.data = view->source.data ? view->source.data : copy;
        if (!renew_view(w, view, now))
            return false;
    }
    if (written.size == 0 && !rule->resizes)
        return true;
    bw_list *fills = &w->fills->collected;
    if (fills->count == fills->capacity && !bw_grow(&w->context, fills, sizeof(fill)))
        return false;
    const bool shrunk = rule->shrinks && !rule->resizes && written.size < view->source.size;
    ((fill *)fills->items)[fills->count++] =
        (fill){.view = view,
               .io = view->io,
               .position = view->position,
               .bytes = view->patch.data ? view->patch : view->source,
               .room = shrunk ? view->source.size : written.size,
               .resizes = rule->resizes};
    return !view->misfit ||
           bw_doubt(w, "takes %llu bytes at %llu, where other data lies; %s",
                    (unsigned long long)written.size, (unsigned long long)view->position,
                    rule->can_move ? "keep its size and place, or mark it `-bw-movable`"
                                   : "keep its size and place");
}

/* The fills of a stream from the last one that starts at or before `position`. */
static fill *first_fill(const bw_writer *w, const bw_io *io, size_t position, fill **end) {
    const fill key = {.io = io, .position = position};
    fill *first = w->fills ? w->fills->active.items : NULL, *low = first;
    *end = first ? first + w->fills->active.count : NULL;
    for (fill *high = *end; low != high;) {
        fill *middle = low + (high - low) / 2;
        if (by_stream_and_place(middle, &key) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low != first && low[-1].io == io ? low - 1 : low;
}

static size_t shared_size(size_t from, size_t to, size_t start, size_t size) {
    const size_t first = from > start ? from : start, last = to < start + size ? to : start + size;
    return first < last ? last - first : 0;
}

/* Fills the output from `start` on with the views of every stream that it is part of, up to the
 * view that is being written. */
static size_t fill_hole(bw_writer *w, size_t start) {
    size_t filled = 0;
    for (const bw_out *out = w->out; out && !(w->trial && out == &w->trial->out);
         out = bw_enclosing(out)) {
        const size_t from = start - out->start, to = w->size - out->start;
        fill *end;
        for (fill *at = first_fill(w, out->io, from, &end);
             at != end && at->io == out->io && at->position < to; at++) {
            const size_t size = shared_size(from, to, at->position, at->bytes.size);
            const size_t skipped = from > at->position ? from - at->position : 0;
            if (size > 0)
                memcpy(w->data + (out->start + at->position + skipped), at->bytes.data + skipped,
                       size);
            at->placed += size;
            filled += shared_size(from, to, at->position, at->room);
        }
    }
    return filled;
}

static bool put_zeros(bw_writer *w, uint64_t count) {
    return bw_make_room(w, count, 1) && bw_put(w, (bw_bytes){NULL, (size_t)count});
}

static bool put_hole(bw_writer *w, uint64_t size) {
    const size_t start = w->size;
    if (size == 0)
        return true;
    if (!put_zeros(w, size))
        return false;
    const size_t filled = fill_hole(w, start);
    return filled >= size ||
           bw_doubt(w,
                    "has %llu bytes from %llu on that were left to positioned instances, which "
                    "now give only %llu; keep each of them, with its size and place",
                    (unsigned long long)size, (unsigned long long)(start - w->out->start),
                    (unsigned long long)filled);
}

/* The view that the stream's size follows, if that is the only one in it. */
static const fill *resizing_fill(const bw_writer *w) {
    fill *end;
    const fill *only = first_fill(w, w->out->io, 0, &end);
    if (only == end || only->io != w->out->io || !only->resizes)
        return NULL;
    return only + 1 == end || only[1].io != only->io ? only : NULL;
}

bool bw_put_holed(bw_writer *w, bw_bytes rest, const bw_list *gaps) {
    const bw_leftover *each = gaps->items;
    const fill *resizing = resizing_fill(w);
    if (!bw_put_rest(w, rest))
        return false;
    if (rest.size > 0)
        return gaps->count == 0 || bw_doubt(w, "has both `_rest` and `_gaps`; remove one");
    if (resizing && !put_hole(w, resizing->bytes.size))
        return false;
    for (size_t i = 0; i < gaps->count; i++)
        if (!put_hole(w, resizing && i == 0 ? 0 : each[i].skip) || !bw_put(w, each[i].bytes) ||
            !put_zeros(w, each[i].zeros))
            return false;
    return true;
}
