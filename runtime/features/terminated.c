/* Values that end at a terminator or in padding, where their room varies. */
#include "../core/framing.h"

bool bw_read_terminated(bw_context *c, bw_io *io, const bw_framing *framing, bw_bytes *value,
                        bw_bytes *tail) {
    const bw_bytes rest = {io->data + io->position, bw_left(io)};
    const size_t end = bw_find_terminator(rest, framing);
    if (end == rest.size && framing->eos_error) {
        c->starved = io->open;
        return bw_fail(c, BW_ERROR_TRUNCATED, "the data ends before its terminator");
    }
    const size_t found = end < rest.size ? framing->terminator_size : 0;
    *value = (bw_bytes){rest.data, end + (framing->include ? found : 0)};
    if (tail)
        *tail = (bw_bytes){rest.data + end, found};
    io->position += end + (framing->consume ? found : 0);
    return true;
}

bool bw_put_tail(bw_writer *w, size_t start, int64_t room, bw_bytes tail,
                 const bw_framing *framing) {
    const size_t size = w->size - start;
    size_t spare = tail.data ? tail.size : bw_least_tail(framing);
    const bool keeps_tail =
        framing->measured && tail.data && room < (int64_t)(size + bw_least_tail(framing));
    if (!framing->exact && !keeps_tail)
        spare = room >= (int64_t)size && room <= BW_MAX_INPUT ? (size_t)room - size
                                                              : bw_least_tail(framing);
    uint8_t *p = NULL;
    if (!bw_append(w, spare, &p))
        return false;
    p -= size;
    return bw_store_reframed(w, p, size + spare, (bw_bytes){p, size}, tail, framing);
}

/* Leaves the terminator to the next field, and checks that the one before got its own. */
static bool await(bw_writer *w, const bw_framing *framing) {
    bw_out *out = w->out;
    bw_out earlier = {.outer = out, .sealed = SIZE_MAX};
    if (out->awaited && out->awaited_at < w->size) {
        earlier.awaited = out->awaited;
        earlier.awaited_at = out->awaited_at;
    } else if (out->awaited && out->awaited->terminator[0] != framing->terminator[0] &&
               !bw_would_shorten(w)) {
        return false;
    }
    out->awaited = framing;
    out->awaited_at = w->size;
    w->out = &earlier;
    return bw_close(w);
}

bool bw_put_terminator(bw_writer *w, size_t start, bw_bytes tail, const bw_framing *framing) {
    const bw_bytes value = bw_written(w, start);
    const size_t end = bw_find_terminator(value, framing);
    const size_t width = framing->terminator_size;
    const bool open_ended = framing->include ? end == value.size : tail.data && tail.size == 0;
    if (open_ended && !framing->eos_error && end == value.size) {
        bw_seal(w);
        return true;
    }
    if (end + (framing->include ? width : 0) != value.size || value.size % width != 0)
        return bw_would_shorten(w);
    if (framing->consume)
        return framing->include || bw_put(w, (bw_bytes){framing->terminator, width});
    w->size = start + end;
    return await(w, framing);
}

static bool is_all(const uint8_t *data, size_t size, uint8_t byte) {
    return size == 0 || (data[0] == byte && memcmp(data, data + 1, size - 1) == 0);
}

bool bw_is_usual_tail(bw_bytes tail, const bw_framing *framing) {
    if (!tail.data)
        return true;
    const size_t least = bw_least_tail(framing);
    const size_t ending = least <= tail.size ? least : 0;
    return (!(framing->exact || framing->measured) || tail.size == least) &&
           memcmp(tail.data, framing->terminator, ending) == 0 &&
           is_all(tail.data + ending, tail.size - ending, framing->pad);
}

bool bw_is_zeros(bw_bytes bytes) {
    return !bytes.data || is_all(bytes.data, bytes.size, 0);
}

bw_bytes *bw_new_hint(bw_context *c, bw_bytes_list *hints, size_t index) {
    for (; hints->count <= index; hints->count++) {
        if (hints->count == hints->capacity && !bw_grow(c, hints, sizeof *hints->items))
            return NULL;
        hints->items[hints->count] = (bw_bytes){NULL, 0};
    }
    return &hints->items[index];
}

bool bw_put_or_fill(bw_writer *w, bw_bytes bytes, int64_t room) {
    if (!bytes.data && (uint64_t)room <= BW_MAX_INPUT)
        bytes.size = (size_t)room;
    return bw_put(w, bytes);
}
