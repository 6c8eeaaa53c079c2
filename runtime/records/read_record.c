/* Reads a head or an item from bytes that may go on. A call that fails leaves the arena as it was,
 * so a record that arrives in many pieces takes no more memory than one that arrives whole. */
#include "../core/arena.h"

#include <bytewright/internal/records.h>

typedef struct record_input {
    bw_bytes bytes;
    size_t root_size; /* 0 for an item */
    bw_context c;
} record_input;

/* Gives the bytes that the reader took, and SIZE_MAX if it failed. */
static size_t try_record(bw_record *at, bw_record_reader *reader, record_input *in) {
    const uint8_t *data = in->bytes.data ? in->bytes.data : (const uint8_t *)"";
    bw_io io = {.data = data, .size = in->bytes.size, .open = true};
    in->c.verifies = true;
    if (in->root_size && !(at->file = bw_alloc_zeroed(&in->c, in->root_size)))
        return SIZE_MAX;
    return reader(at, &io, &in->c) ? io.position : SIZE_MAX;
}

static bool is_starved(const bw_context *c) {
    return c->starved && c->error->status == BW_ERROR_TRUNCATED;
}

/* A bad record is reported once all of it is there, so that the caller can step over it. */
static bw_status measure_record(bw_record *at, record_input *in, size_t *used, bw_arena *arena,
                                bw_error *error) {
    const bw_arena_mark mark = bw_mark_arena(arena);
    const size_t allowance = arena->allowance;
    const bool is_cut = in->bytes.size >= BW_MAX_INPUT;
    if (is_cut)
        in->bytes.size = BW_MAX_INPUT - 1;
    bw_arena_allow(arena, in->bytes.size, BW_ALLOWANCE_PER_BYTE);
    bw_begin(&in->c, arena, error);
    *used = try_record(at, at->read, in);
    bw_status status = BW_OK;
    if (*used == SIZE_MAX) {
        status = in->c.error->status;
        bw_rewind_arena(arena, &mark);
        if (at->skim && !is_starved(&in->c)) {
            bw_begin(&in->c, arena, NULL);
            *used = try_record(at, at->skim, in);
            bw_rewind_arena(arena, &mark);
        }
    }
    if (*used == SIZE_MAX) {
        *used = 0;
        if (is_starved(&in->c))
            status = is_cut ? BW_ERROR_LIMIT : BW_NEED_MORE;
        if (error)
            error->status = status;
    }
    arena->allowance = allowance;
    bw_arena_allow(arena, status == BW_OK ? *used : 0, BW_ALLOWANCE_PER_BYTE);
    return status;
}

/* The head is read once for its size, and then again from a copy. */
bw_status bw_read_head(bw_record *at, size_t root_size, const void *data, size_t size, size_t *used,
                       bw_arena *arena, bw_error *error) {
    enum { LOOKAHEAD = sizeof((bw_framing *)0)->terminator }; /* for `consume: false` */
    const bw_arena_mark mark = bw_mark_arena(arena);
    record_input in;
    in.bytes = (bw_bytes){data, size};
    in.root_size = root_size;
    at->count = UINT64_MAX;
    bw_status status = measure_record(at, &in, used, arena, error);
    if (status == BW_OK) {
        bw_rewind_arena(arena, &mark);
        bw_begin(&in.c, arena, error);
        in.bytes.size = size - *used > LOOKAHEAD ? *used + LOOKAHEAD : size;
        uint8_t *copy = bw_alloc_block(&in.c, in.bytes.size);
        if (copy)
            bw_copy(copy, data, in.bytes.size);
        in.bytes.data = copy;
        if (copy && try_record(at, at->read, &in) != SIZE_MAX)
            return BW_OK;
        status = in.c.error->status;
        bw_rewind_arena(arena, &mark);
    }
    at->file = NULL;
    return status;
}

bw_status bw_read_record(bw_record *at, bw_cursor *cursor, const void *data, size_t size,
                         size_t *used, bw_arena *arena, bw_error *error) {
    record_input in;
    in.bytes = (bw_bytes){data, size};
    in.root_size = 0;
    *used = 0;
    if (cursor->index >= cursor->count)
        return BW_END;
    at->index = cursor->index;
    at->count = cursor->count;
    const bw_status status = measure_record(at, &in, used, arena, error);
    if (status != BW_OK && error)
        error->offset += cursor->offset;
    if (status == BW_OK || *used > 0)
        *cursor = (bw_cursor){cursor->index + 1, cursor->offset + *used, at->count};
    return status == BW_OK && at->index >= at->count ? BW_END : status;
}
