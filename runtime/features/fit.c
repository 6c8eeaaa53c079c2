/* Pads or trims a struct to a size that the writer cannot change. */
#include "../placement/stream.h"

bool bw_fit(bw_writer *w, int64_t size) {
    const bw_out *out = w->out;
    if (out->sealed != SIZE_MAX || (uint64_t)size > BW_MAX_INPUT)
        return true;
    const size_t taken = bw_position(w);
    if ((size_t)size > taken && !bw_put(w, (bw_bytes){NULL, (size_t)size - taken}))
        return false;
    while (bw_position(w) > (size_t)size && w->size > out->slack && w->data[w->size - 1] == 0)
        w->size--;
    if (bw_position(w) != taken)
        bw_note_shift(w, bw_enclosing(out), out->start);
    return true;
}
