/* What generated code calls for positioned instances: views, which stay where they are and may
 * overlap anything, and movable instances, which the writer lays out in an area. */
#ifndef BYTEWRIGHT_PLACEMENT_H
#define BYTEWRIGHT_PLACEMENT_H

#include <bytewright/internal/writer.h>

/* A copy of a stream that outlives the read. */
bw_io *bw_keep(bw_context *c, const bw_io *io);

/* Notes a place where a field of varying size starts or ends. The writer compares these boundaries
 * with its own, to tell whether the data that a view points at has moved. */
bool bw_note_boundary(bw_context *c, bw_io *io);
bool bw_note_rest(bw_context *c, bw_io *io);
bw_bytes bw_boundaries(const bw_io *io);
void bw_compare_boundary(bw_writer *w);

/* Gives the stream being written a counterpart for expressions: `previous`, or a new one. */
bool bw_open_kept(bw_writer *w, bw_io *previous, bw_bytes boundaries);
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

bool bw_view_seek(bw_context *c, bw_view *view, bw_io *io, int64_t position, bool empty,
                  bw_seek *saved);
bool bw_view_return(bw_context *c, bw_view *view, bw_io *io, const bw_seek *saved, bool succeeded);

static inline uint64_t bw_mix(uint64_t hash, uint64_t number) {
    return (hash ^ hash >> 32 ^ number) * UINT64_C(0x9e3779b97f4a7c15);
}

/* What the schema says of a view. */
typedef struct bw_view_rule {
    const char *id;
    bool sized_by_data; /* an edit of other fields can make it larger */
    bool may_stretch;   /* and `stretched` may not tell */
    bool shrinks;       /* its length is its own, and follows a shorter value */
    bool resizes;       /* it starts a stream that has no fields, which follows its size */
    bool can_move;      /* `-bw-movable` would do for it */
} bw_view_rule;

/* A doubt about a view that points past data which changed size. */
bool bw_view_check(bw_writer *w, const bw_view_rule *rule, const bw_io *io, int64_t position);

/* Gives a claimed view the place that its `if`, `io` and `pos` call for, or a doubt and no `io`.
 * `length` is what a size of its own says, or 0. */
bool bw_view_locate(bw_writer *w, bw_view *view, bool present, bw_io *io, int64_t position,
                    int64_t length);

/* Writes the unread end of a stream: `rest`, or else a list of bw_leftover. */
bool bw_put_holed(bw_writer *w, bw_bytes rest, const bw_list *gaps);

/* Between these two the view's value is written. That output is taken back, and where it differs
 * from what was read, it becomes a patch for the view's stream. */
typedef struct bw_trial {
    struct bw_trial *outer;
    bw_view *view;
    const bw_view_rule *rule;
    bw_out out, *open;
    size_t start, size;
    bool strayed; /* its stream is not the one that it was read from */
    bool looped;  /* it is a view that it lies within, reached once more */

    /* The writer's, from before. */
    size_t edits;
    size_t changes;
    bool changed, doubted, final;
} bw_trial;

bool bw_view_open(bw_writer *w, bw_view *view, const bw_view_rule *rule, bw_trial *trial);
bool bw_view_close(bw_writer *w, bw_trial *trial);

/* Whether the writer has to read a view: to see what the edits of others do to it, or because data
 * has moved and it `holds` views that may dangle. */
static inline bool bw_view_is_wanted(const bw_writer *w, const bw_view *view, bool holds) {
    enum { SURVEY_DEPTH = BW_MAX_DEPTH * 3 / 4 };
    return ((holds && w->shifted) ||
            (w->patched && !bw_view_is_current(view) && w->context.depth < SURVEY_DEPTH)) &&
           !(w->trial && w->trial->looped);
}

/* For a view that `shrinks`: a value with a terminator or padding, and then its length. */
bool bw_view_put_framed(bw_writer *w, bw_bytes value, bw_bytes tail, const bw_framing *framing);
bool bw_view_settle(bw_writer *w, bw_view *view, const bw_governor *governor, void *member,
                    int64_t stated, int64_t actual);

/* A doubt about the open view, if its `if`, `io` and `pos` no longer give the place that it was
 * read from. The position is BW_NO_VALUE where it depends on the stream's cursor. */
bool bw_view_stayed(bw_writer *w, bool present, const bw_io *io, int64_t position);

/* What the edit of a view may do to the bytes of a field. */
typedef enum bw_field_use {
    BW_USE_PARTS,    /* anything: the fields of its type have had their say */
    BW_USE_DATA,     /* change its value */
    BW_USE_STEERING, /* nothing: it has a rule, or other data depends on it */
    BW_USE_MOVABLE   /* nothing */
} bw_field_use;

typedef struct bw_field_rule {
    const char *id;
    bw_field_use use;
    bool summed;               /* a checksum is taken of it */
    size_t size;               /* 0 for all that was written */
    const bw_framing *framing; /* bytes that have to stay where they are, or NULL */
} bw_field_rule;

/* While the writer is `patched`: puts the edits of views into the fields written since `start`. */
bool bw_patch_fields(bw_writer *w, size_t start, const bw_field_rule *rules, size_t count);

/* An area as it was read. */
typedef struct bw_cover {
    bw_io stream; /* its position is where the area starts */
    bw_run *first, **end;
    uint64_t next; /* where the next run starts, if they lie back to back */
    bool in_order;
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

BW_HOT void bw_run_link(bw_cover *cover, bw_run *run, uint64_t position, size_t size) {
    if (BW_RARELY(cover->in_order && position != cover->next))
        bw_lose_order(cover);
    *run = (bw_run){position, (uint32_t)size, cover->in_order, false, NULL};
    *cover->end = run;
    cover->end = &run->next;
    cover->next += size;
}

typedef enum bw_run_kind {
    BW_RUN_PLAIN,
    BW_RUN_TERMINATED, /* it ends at a NUL */
    BW_RUN_FIXED,      /* no field holds its position */
    BW_RUN_PLACED      /* it is aligned or pinned, so text has to say where it lay */
} bw_run_kind;

void bw_run_classify(bw_cover *cover, bw_run *run, bw_run_kind kind);

/* Notes the run that was just read, of `size` bytes. */
static inline bool bw_run_note(bw_context *c, const bw_area *area, int64_t position, size_t size,
                               bw_run_kind kind, bw_run **hint) {
    *hint = bw_cover_bytes(c, size) ? bw_alloc(c, sizeof **hint) : NULL;
    if (*hint)
        bw_run_link(area->cover, *hint, (uint64_t)position, size);
    if (*hint && kind != BW_RUN_PLAIN)
        bw_run_classify(area->cover, *hint, kind);
    return *hint != NULL;
}

/* Copies and notes a run of items that lie in memory as they do in the file. Gives NULL, with no
 * error, unless the run is plainly there and the arena has room at hand. */
BW_HOT void *bw_run_copy(bw_context *c, const bw_area *area, int64_t position, int64_t count,
                         size_t item_size, bw_run **hint) {
    bw_cover *cover = area->cover;
    const uint64_t size = (uint64_t)count * item_size;
    if (BW_RARELY(!cover || ((uint64_t)count | (uint64_t)position) > UINT32_MAX ||
                  (uint64_t)position + size > cover->stream.size ||
                  sizeof **hint + size >= bw_at_hand(c->arena)))
        return NULL;
    bw_run *run = *hint = bw_bump(c->arena, sizeof *run + (size_t)size);
    uint8_t *items = (uint8_t *)(run + 1);
    const uint8_t *from = cover->stream.data + position;
    bw_run_link(cover, run, (uint64_t)position, (size_t)size);
    if (item_size < 16)
        return memcpy(items, from, (size_t)size);
    /* Large items come a few to a run, for which a call to memcpy would dominate. */
    for (size_t at = 0; at < size; at += item_size)
        memcpy(items + at, from + at, item_size);
    return items;
}

/* Lists the bytes that no run covers, in `gaps`. */
bool bw_list_gaps(bw_context *c, const bw_cover *cover, bw_list *gaps);

/* A run is usually a few words, for which a call to memcmp would dominate. */
BW_HOT bool bw_same_run(const uint8_t *a, const uint8_t *b, size_t size) {
    if (size % 16 != 0 || size > 256)
        return memcmp(a, b, size) == 0;
    uint64_t differ = 0;
    for (size_t at = 0; at < size; at += 16)
        differ |= (bw_load_u8le(a + at) ^ bw_load_u8le(b + at)) |
                  (bw_load_u8le(a + at + 8) ^ bw_load_u8le(b + at + 8));
    return differ == 0;
}

/* Steps over the run that the area expects, if these are its bytes. */
BW_HOT bool bw_is_as_read(bw_area *area, const bw_run *hint, bw_bytes bytes) {
    if (BW_RARELY(!hint || hint != area->expected || bytes.size != hint->size))
        return false;
    const uint8_t *old = area->cover->stream.data;
    if (bytes.size > 0 && BW_RARELY(!bw_same_run(bytes.data, old + hint->position, bytes.size)))
        return false;
    area->expected = hint->next;
    return true;
}

/* Whether a run is the next of an area that is so far as it was read. `stated` is its `pos`. */
BW_HOT bool bw_stays(const bw_writer *w, bw_area *area, const bw_run *hint, bw_bytes bytes,
                     const void *owner, int64_t stated) {
    if (bw_outgrows_cache(w) && hint && area && area->cover) {
        bw_fetch_ahead(owner, BW_AHEAD);
        BW_PREFETCH(hint, BW_AHEAD);
        BW_PREFETCH(area->cover->stream.data, BW_AHEAD + (uintptr_t)hint->position);
    }
    return area && hint && hint->position == (uint64_t)stated && bw_is_as_read(area, hint, bytes);
}

/* Where a run may go. */
typedef struct bw_placing {
    int64_t stated;      /* what `pos` gives now */
    int64_t unit, least; /* it changes in such steps, and no lower; 0 if that is not known */
    int64_t align;       /* `-bw-align` */
    bool pinned;         /* `-bw-pinned` */
    bool fixed;          /* the writer cannot change `pos` */
    bool relative;       /* `pos` counts from something that moves */
    bool absent;         /* the field that would hold its position is not there */
} bw_placing;

/* Gives the area the bytes of any other run, which may be the writer's own latest output. `pos` has
 * to give `*target`. */
bool bw_place(bw_writer *w, bw_area *area, const bw_run *hint, bw_bytes bytes,
              const bw_placing *rule, int64_t *target);

/* A doubt about a run that reads to the end of its area, and does not lie there. */
bool bw_place_last(bw_writer *w, bw_area *area, int64_t position, size_t size);

/* Writes the area as the rest of the current stream. */
bool bw_put_area(bw_writer *w, bw_area *area);

#endif
