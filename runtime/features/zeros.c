/* Bytes that are all zeros: those left to the writer, and padding that follows its size. */
#include <bytewright/internal/evaluate.h>
#include <bytewright/internal/writer.h>

bw_bytes bw_zeros(size_t size) {
    static const uint8_t zeros[BW_MOST_ZEROS] = {0};
    return (bw_bytes){zeros, size};
}

bool bw_put_padding(bw_writer *w, bw_bytes *padding, int64_t room) {
    if (padding->size == (uint64_t)room || (uint64_t)room > BW_MAX_INPUT || !bw_is_zeros(*padding))
        return bw_put_or_fill(w, *padding, room);
    /* A program may write into an arena that its tree outlives; the text tools never do. */
    bw_bytes zeros = {NULL, 0};
    if (room <= BW_MOST_ZEROS) {
        zeros = bw_zeros((size_t)room);
    } else if (w->strict) {
        zeros = (bw_bytes){bw_alloc_zeroed(&w->context, (size_t)room), (size_t)room};
        if (!zeros.data)
            return false;
    }
    return bw_update(w, padding, &zeros, sizeof zeros) && bw_put_or_fill(w, zeros, room);
}
