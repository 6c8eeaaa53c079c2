/* The slow and failing paths of reading. */
#include "arena.h"
#include "error.h"

bool bw_read_begin(bw_context *c, void **root, size_t root_size, size_t size, bw_arena *arena,
                   bw_error *error) {
    bw_arena_allow(arena, size, BW_ALLOWANCE_PER_BYTE);
    bw_begin(c, arena, error);
    c->may_guess = c->verifies = true;
    *root = NULL;
#if SIZE_MAX > BW_MAX_INPUT
    if (size > BW_MAX_INPUT)
        return bw_fail(c, BW_ERROR_LIMIT, "the input is larger than the limit of 4 GiB");
#endif
    *root = bw_alloc_zeroed(c, root_size);
    return *root != NULL;
}

bw_status bw_read_file(void **root, size_t root_size, bw_root_reader *reader, const void *data,
                       size_t size, bw_arena *arena, bw_error *error) {
    bw_context c;
    arena->input = data;
    arena->input_size = size;
    if (bw_read_begin(&c, root, root_size, size, arena, error) &&
        reader(*root, (bw_io){.data = data ? data : "", .size = size}, &c))
        return BW_OK;
    *root = NULL;
    return c.error->status;
}

static void cut(bw_context *c, const bw_io *io, size_t position, uint64_t size) {
    c->starved = io->open;
    (void)bw_fail(c, BW_ERROR_TRUNCATED, "needs %llu byte%s, but the data ends after %llu",
                  (unsigned long long)size, size == 1 ? "" : "s",
                  (unsigned long long)(io->size - position));
    bw_locate(c, bw_offset(io, position));
}

bool bw_cut(bw_context *c, const bw_io *io, int64_t size) {
    if (size < 0)
        return bw_fail(c, BW_ERROR_INVALID, "has a size of %lld bytes", (long long)size);
    cut(c, io, io->position, (uint64_t)size);
    return false;
}

/* `first` counts bits from the cursor. No batch has more of those than a size_t can count. */
static void find_cut(bw_context *c, const bw_io *io, const bw_slot *slot, size_t first) {
    const size_t left = bw_left(io) * 8;
    for (;; slot++) {
        const size_t bits = (size_t)slot->bits * (slot->count ? slot->count : 1);
        if (first + bits > left || !slot[1].bits)
            break;
        first += bits;
    }
    const size_t index = slot->count ? (left - first) / slot->bits : 0;
    first += index * slot->bits;
    if (slot->inner)
        find_cut(c, io, slot->inner, first);
    else
        cut(c, io, io->position + first / 8, (first % 8 + slot->bits + 7) / 8);
#ifndef BW_NO_MESSAGES
    if (slot->count)
        bw_error_in_item(c->error, index);
    if (slot->id[0])
        bw_error_in_field(c->error, slot->id);
#endif
}

bool bw_batch_cut(bw_context *c, const bw_io *io, const bw_slot *slots) {
    find_cut(c, io, slots, 0);
    return false;
}

enum { LONG_LIST = 64 << 10, LEAP = 16 };

static bool reserve(bw_context *c, void *list, size_t capacity, size_t item_size) {
    bw_list any;
    memcpy(&any, list, sizeof any);
    void *items = bw_alloc_items(c, capacity, item_size);
    if (!items)
        return false;
    any.items = any.count ? memcpy(items, any.items, any.count * item_size) : items;
    any.capacity = capacity;
    memcpy(list, &any, sizeof any);
    return true;
}

bool bw_expect_items(bw_context *c, const bw_io *io, void *list, size_t item_size, size_t min_bytes,
                     bool to_end) {
    const size_t most = bw_left(io) / min_bytes + 1;
    /* A list that may end early guesses once a read, or many short lists would each claim room for
     * the whole file. Room that is never touched costs no pages. */
    if (item_size / 2 > min_bytes || (!to_end && (!c->may_guess || !bw_is_roomy(c->arena))))
        return true;
    c->may_guess &= to_end;
    return reserve(c, list, most, item_size);
}

bool bw_grow(bw_context *c, void *list, size_t item_size) {
    bw_list any;
    memcpy(&any, list, sizeof any);
    /* Outgrown copies stay in the arena, while room that is never touched costs no pages. So a long
     * list leaps, as long as the arena stays far below its usual cap. */
    const size_t size = any.count * item_size, far_below = bw_arena_cap(c->arena) / 32;
    const bool leaps = size >= LONG_LIST && bw_is_roomy(c->arena) && c->arena->held < far_below &&
                       size < (far_below - c->arena->held) / LEAP;
    return reserve(c, list, (leaps ? LEAP : 2) * any.count + 2, item_size);
}
