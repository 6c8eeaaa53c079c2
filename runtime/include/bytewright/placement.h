/* What generated code calls for positioned instances: views, which stay where they are and may
 * overlap anything, and movable instances, which the writer lays out in an area. */
#ifndef BYTEWRIGHT_PLACEMENT_H
#define BYTEWRIGHT_PLACEMENT_H

#include <bytewright/writer.h>

/* A copy of a stream that outlives the read. */
bw_io *bw_keep(bw_context *c, const bw_io *io);

/* Notes a place where a field of varying size starts or ends. The writer compares these marks with
 * its own, to tell whether the data that a view points at has moved. */
bool bw_mark(bw_context *c, bw_io *io);
bool bw_mark_rest(bw_context *c, bw_io *io);
bw_bytes bw_marks(const bw_io *io);
void bw_compare_mark(bw_writer *w);

/* Gives the stream being written a counterpart for expressions: `previous`, or a new one. */
bool bw_open_kept(bw_writer *w, bw_io *previous, bw_bytes marks);
bool bw_close_kept(bw_writer *w);

/* `_io.pos` and `_io.eof` of a kept stream, also while it is being written. */
int64_t bw_io_position(const bw_io *io);
bool bw_io_eof(const bw_io *io);

/* Whether the view has been read from the bytes that its stream now has, or holds edits. */
bool bw_view_is_current(const bw_view *view);

/* A view is read with its stream's own cursor; `saved` puts that back. */
typedef struct bw_seek {
    bw_io cursor;
    struct bw_out *out;
    size_t position;
} bw_seek;

bool bw_view_seek(bw_context *c, bw_view *view, bw_io *io, int64_t position, bw_seek *saved);
bool bw_view_return(bw_view *view, bw_io *io, const bw_seek *saved, bool succeeded);

/* A doubt about a view that points past data which changed size. */
bool bw_view_check(bw_writer *w, const bw_io *io, int64_t position);

/* Between these two the view's value is written. That output is taken back, and where it differs
 * from what was read, it is patched into the view's stream. */
typedef struct bw_trial {
    bw_out out, *open;
    size_t start, edits;
    bool changed, doubted, final;
} bw_trial;

bool bw_view_open(bw_writer *w, bw_view *view, bw_trial *trial);
bool bw_view_close(bw_writer *w, bw_view *view, bw_trial *trial);

/* A doubt about an edited view whose `pos` no longer gives the place that it was read from. */
bool bw_view_stayed(bw_writer *w, const bw_view *view, int64_t position);

/* An area as it was read. */
typedef struct bw_cover {
    bw_io stream; /* its position is where the area starts */
    bw_run *first, *last;
    uint64_t next; /* where the next run starts, if they lie back to back */
    bool in_order;
    bool foreign; /* a run starts before the area does, among the stream's fields */
} bw_cover;

/* Makes the bytes after the cursor an area. */
bool bw_read_area(bw_context *c, const bw_io *io, bw_area *area);
bool bw_outside_area(bw_context *c, const bw_area *area, int64_t position) BW_COLD;
void bw_lose_order(bw_cover *cover);

/* A cursor at a run's position. An empty run may lie anywhere. */
static inline bool bw_run_seek(bw_context *c, const bw_area *area, int64_t position, bool empty,
                               bw_io *io) {
    const bw_cover *cover = area->cover;
    if (!cover || (!empty && (uint64_t)position > cover->stream.size)) {
        (void)bw_outside_area(c, area, position);
        return false;
    }
    *io = cover->stream;
    io->position = empty ? 0 : (size_t)position;
    return true;
}

/* Notes the run that was just read, of `size` bytes. */
static inline bool bw_run_note(bw_context *c, const bw_area *area, int64_t position, size_t size,
                               bw_run **hint) {
    bw_cover *cover = area->cover;
    bw_run *run = bw_alloc(c, sizeof *run);
    if (!run)
        return false;
    if (cover->in_order && (uint64_t)position != cover->next)
        bw_lose_order(cover);
    *run = (bw_run){(uint64_t)position, (uint32_t)size, cover->in_order, NULL};
    *(cover->last ? &cover->last->next : &cover->first) = run;
    cover->last = *hint = run;
    cover->next += size;
    cover->foreign |= size > 0 && run->position < cover->stream.position;
    return true;
}

/* Lists the bytes that no run covers, in `gaps`. */
bool bw_list_gaps(bw_context *c, const bw_cover *cover, bw_list *gaps);

/* Gives the area the bytes of one run, and brings the member that holds its position up to date.
 * `stated` is what `pos` gives now. The bytes may be the writer's own latest output. */
bool bw_place(bw_writer *w, bw_area *area, const bw_run *hint, bw_bytes bytes,
              const bw_governor *governor, void *member, int64_t stated);

/* Writes the area as the rest of the current stream. */
bool bw_put_area(bw_writer *w, bw_area *area);

#endif
