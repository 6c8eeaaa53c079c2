/* Pads or trims a struct to a size that the writer cannot change. */
#include <bytewright/internal/writer.h>

bool bw_fit(bw_writer *w, int64_t size) {
    const bw_out *out = w->out;
    if (out->sealed != SIZE_MAX || (uint64_t)size > BW_MAX_INPUT)
        return true;
    if ((size_t)size > bw_position(w))
        return bw_put(w, (bw_bytes){NULL, (size_t)size - bw_position(w)});
    while (bw_position(w) > (size_t)size && w->size > out->slack && w->data[w->size - 1] == 0)
        w->size--;
    return true;
}
