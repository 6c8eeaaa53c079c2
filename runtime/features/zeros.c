/* Zeros that are left to the writer, and padding that follows its size. */
#include <bytewright/internal/evaluate.h>
#include <bytewright/internal/writer.h>

bw_bytes bw_zeros(size_t size) {
    static const uint8_t zeros[BW_MOST_ZEROS] = {0};
    return (bw_bytes){zeros, size};
}

bool bw_is_filling(bw_bytes bytes) {
    return !bytes.data || bytes.size == 0 ||
           memcmp(bytes.data, bytes.data + 1, bytes.size - 1) == 0;
}

/* A pass may empty padding that a later one needs again. It then points as far into the zeros as
 * its byte was. */
static uint8_t filling_of(bw_bytes padding) {
    const uintptr_t distance = (uintptr_t)padding.data - (uintptr_t)bw_zeros(0).data;
    if (padding.size == 0)
        return distance < BW_MOST_ZEROS ? (uint8_t)distance : 0;
    return padding.data ? padding.data[0] : 0;
}

bool bw_put_padding(bw_writer *w, bw_bytes *padding, int64_t room) {
    if (room < 0)
        return bw_doubt(w, "has no room left: the data that it pads is %lld too long",
                        (long long)-(room + 1) + 1);
    if (padding->size == (uint64_t)room || (uint64_t)room > BW_MAX_INPUT ||
        !bw_is_filling(*padding))
        return bw_put_or_fill(w, *padding, room);
    const uint8_t byte = filling_of(*padding);
    /* A program may write into an arena that its tree outlives; the text tools never do. */
    bw_bytes filled = {NULL, 0};
    if (room == 0) {
        filled.data = bw_zeros(0).data + byte;
    } else if (byte == 0 && room <= BW_MOST_ZEROS) {
        filled = bw_zeros((size_t)room);
    } else if (byte != 0 || w->strict) {
        uint8_t *made = bw_alloc(&w->context, (size_t)room);
        if (!made)
            return false;
        filled = (bw_bytes){memset(made, byte, (size_t)room), (size_t)room};
    }
    return bw_update(w, padding, &filled, sizeof filled) && bw_put_or_fill(w, filled, room);
}
