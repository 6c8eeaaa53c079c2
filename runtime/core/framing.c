/* Values that end at a terminator or in padding, within a room of known size. */
#include "framing.h"

size_t bw_find_terminator(bw_bytes bytes, const bw_framing *framing) {
    const size_t width = framing->terminator_size;
    if (width == 1)
        return bw_find_byte(bytes, framing->terminator[0]);
    for (size_t at = 0; width && bytes.size - at >= width; at += width)
        if (memcmp(bytes.data + at, framing->terminator, width) == 0)
            return at;
    return bytes.size;
}

size_t bw_value_size(bw_bytes room, const bw_framing *framing) {
    const size_t end = bw_find_terminator(room, framing);
    if (end < room.size)
        return end + (framing->include ? framing->terminator_size : 0);
    while (framing->padded && room.size > 0 && room.data[room.size - 1] == framing->pad)
        room.size--;
    return room.size;
}

bool bw_would_shorten(bw_writer *w) {
    w->edits++; /* no value that was read does this, even if it gives the same bytes */
    return bw_doubt(w, "would read back at another length, because of its terminator or padding");
}

bool bw_store_reframed(bw_writer *w, uint8_t *p, size_t room, bw_bytes value, bw_bytes tail,
                       const bw_framing *framing) {
    if (value.size > room) {
        memset(p, 0, room);
        return bw_doubt(w, "takes %llu bytes, outside its range of 0..%llu",
                        (unsigned long long)value.size, (unsigned long long)room);
    }
    if (value.data)
        memmove(p, value.data, value.size);
    else
        memset(p, 0, value.size);
    const size_t spare = room - value.size;
    if (tail.data && tail.size == spare) {
        memcpy(p + value.size, tail.data, spare);
        if (bw_value_size((bw_bytes){p, room}, framing) == value.size)
            return true;
    }
    memset(p + value.size, framing->pad, spare);
    if (bw_least_tail(framing) <= spare)
        memcpy(p + value.size, framing->terminator, bw_least_tail(framing));
    /* The usual case looks at the value, since loading what was just stored in pieces stalls. */
    if (value.data && spare > 0 && framing->terminator_size == 1 && !framing->include)
        return bw_find_terminator(value, framing) == value.size || bw_would_shorten(w);
    return bw_value_size((bw_bytes){p, room}, framing) == value.size || bw_would_shorten(w);
}
