/* Streams that outlive the read. A write gives them the bytes that it produced, so that on its
 * next pass `_io.size` and views see what a reader of the output would. */
#include "stream.h"

enum { BOUNDARY_SIZE = 4 };

bw_io *bw_keep(bw_context *c, const bw_io *io) {
    bw_io *copy = bw_alloc(c, sizeof *copy);
    bw_kept *kept = copy ? bw_alloc_zeroed(c, sizeof *kept) : NULL;
    if (!kept)
        return NULL;
    *copy = *io;
    copy->kept = kept;
    kept->shift.after = SIZE_MAX;
    return copy;
}

bool bw_note_boundary(bw_context *c, bw_io *io) {
    if (!io->kept || io->kept->seeking)
        return true;
    bw_list *boundaries = &io->kept->boundaries;
    while (boundaries->capacity - boundaries->count < BOUNDARY_SIZE) {
        const size_t count = boundaries->count;
        boundaries->count = boundaries->capacity;
        const bool grown = bw_grow(c, boundaries, 1);
        boundaries->count = count;
        if (!grown)
            return false;
    }
    bw_store_u4le((uint8_t *)boundaries->items + boundaries->count, (uint32_t)io->position);
    boundaries->count += BOUNDARY_SIZE;
    return true;
}

bool bw_note_rest(bw_context *c, bw_io *io) {
    bw_io end = *io;
    end.position = end.size;
    return bw_note_boundary(c, io) && bw_note_boundary(c, &end);
}

bw_bytes bw_boundaries(const bw_io *io) {
    if (!io->kept)
        return (bw_bytes){NULL, 0};
    return (bw_bytes){io->kept->boundaries.items, io->kept->boundaries.count};
}

static bool is_next_boundary(const bw_kept *kept, size_t position) {
    return kept->unmatched.size >= BOUNDARY_SIZE && bw_load_u4le(kept->unmatched.data) == position;
}

/* The `_layout` of an export may give a place once, however many boundaries lie there. */
void bw_compare_boundary(bw_writer *w) {
    bw_kept *kept = w->out->whole ? w->out->io->kept : NULL;
    if (!kept || kept->moved || !kept->unmatched.data)
        return;
    if (is_next_boundary(kept, bw_position(w))) {
        kept->repeats |= kept->matched == bw_position(w);
        kept->matched = bw_position(w);
        kept->unmatched.data += BOUNDARY_SIZE;
        kept->unmatched.size -= BOUNDARY_SIZE;
    } else if (kept->matched != bw_position(w) || kept->repeats) {
        kept->moved = true;
        /* What has grown used to end at the last boundary, so the data that lay there has moved
         * too. */
        kept->matched -= kept->matched > 0 && is_next_boundary(kept, kept->matched);
    }
}

static bool has_shift(const bw_kept *kept) {
    return kept->shift.after != SIZE_MAX || kept->shift.to > 0;
}

static bool renew(bw_context *c, bw_io *io) {
    bw_kept *kept = io->kept;
    if (!bw_remember(c, &kept->version, sizeof kept->version) ||
        (kept->fresh.data && !bw_remember(c, io, sizeof *io)))
        return false;
    kept->version++;
    if (kept->fresh.data) {
        io->data = kept->fresh.data;
        io->size = kept->fresh.size;
    }
    return true;
}

static bool finish_streams(bw_writer *w, bool succeeded) {
    /* A view that is read again loses the streams within it, so it waits until every edit that
     * points into those has reached it. */
    bool waits = false, fills = false, renews = false;
    succeeded = succeeded && (!w->patches || w->patches->finish_pass(w, &waits)) &&
                (!w->finish_fills || w->finish_fills(w, &fills));
    for (const bw_io *io = w->streams; io && !waits && !fills; io = io->kept->next)
        if (io->kept->fresh.data) {
            renews = true;
            bw_changed(w, io);
        }
    w->shifted = false;
    for (bw_io *io = w->streams; io; io = io->kept->next) {
        succeeded = succeeded && (!renews || renew(&w->context, io));
        if (io->position > io->size)
            io->position = io->size;
        w->shifted |= has_shift(io->kept);
        io->kept->writer = NULL;
        io->kept->out = NULL;
    }
    w->streams = NULL;
    return succeeded;
}

bool bw_open_kept(bw_writer *w, bw_io *previous, bw_bytes boundaries) {
    static const bw_io empty = {.data = (const uint8_t *)""};
    /* A struct that was copied shares its stream with the original, which came first. */
    const bool usable = previous && previous->kept && !previous->kept->writer;
    bw_io *io = usable ? previous : bw_keep(&w->context, &empty);
    if (!io)
        return false;
    bw_kept *kept = io->kept;
    kept->is_new |= !usable;
    kept->writer = w;
    kept->out = w->out;
    kept->next = w->streams;
    kept->unmatched = boundaries;
    kept->matched = SIZE_MAX;
    kept->moved = kept->repeats = false;
    kept->found = (bw_shift){.after = SIZE_MAX};
    kept->fresh = (bw_bytes){NULL, 0};
    w->out->whole = true;
    w->streams = w->out->io = io;
    w->finish_streams = finish_streams;
    return true;
}

/* Views that the pass has checked already have to see a new shift. */
static bool settle_shift(bw_writer *w, bw_kept *kept) {
    bw_shift found =
        kept->is_new && !kept->unmatched.data ? (bw_shift){.after = SIZE_MAX} : kept->found;
    if (kept->moved || kept->unmatched.size > 0)
        found.after = kept->matched == SIZE_MAX ? 0 : kept->matched;
    return memcmp(&found, &kept->shift, sizeof found) == 0 ||
           bw_correct(w, &kept->shift, &found, sizeof found);
}

bool bw_close_kept(bw_writer *w) {
    const bw_out *out = w->out;
    bw_io *io = out->io;
    if (!io)
        return bw_close(w);
    bw_kept *kept = io->kept;
    if ((w->patched && !w->patches->close_stream(w)) || !settle_shift(w, kept))
        return false;
    kept->out = NULL;
    const size_t end = (out->slack < w->size ? out->slack : w->size) - out->start;
    if (io->position != end && !bw_remember(&w->context, &io->position, sizeof io->position))
        return false;
    io->position = end;

    const bw_bytes written = bw_written(w, out->start);
    if (!bw_same(written, (bw_bytes){io->data, io->size})) {
        uint8_t *copy = bw_alloc(&w->context, written.size);
        if (!copy)
            return false;
        kept->fresh = (bw_bytes){memcpy(copy, written.data, written.size), written.size};
    }
    return bw_close(w);
}

int64_t bw_io_position(const bw_io *io) {
    const bw_kept *kept = io->kept;
    return (int64_t)(kept && kept->out ? kept->writer->size - kept->out->start : io->position);
}

bool bw_io_eof(const bw_io *io) {
    const bw_kept *kept = io->kept;
    if (!kept || !kept->out)
        return bw_at_end(io);
    const bool mid_byte = bw_free_bits(kept->writer, kept->out) > 0;
    return (uint64_t)bw_io_position(io) >= io->size && !mid_byte;
}
