/* Bit fields whose place in a byte is only known at run time. */
#include <bytewright/internal/writer.h>

/* How many more bytes a field needs, when `left` bits of the current byte are free. */
static size_t bytes_needed(unsigned width, unsigned left) {
    return width > left ? (width - left + 7) / 8 : 0;
}

bool bw_read_bits(bw_context *c, bw_io *io, unsigned width, bool little, uint64_t *value) {
    const unsigned left = bw_bits_left(io);
    const size_t size = bytes_needed(width, left);
    const uint8_t *p = NULL;
    if (!bw_take(io, size, &p)) {
        bw_io start = *io; /* the field may begin in the byte before the cursor */
        start.position -= left > 0;
        return bw_cut(c, &start, (int64_t)size + (left > 0));
    }
    *value = bw_load_bits(p - (left > 0), (8 - left) % 8, width, little);
    io->bits_left = (uint8_t)(left + 8 * size - width);
    io->bits_end = io->position;
    return true;
}

bw_span bw_bit_span(uint64_t from, uint64_t to) {
    const size_t offset = (size_t)((from + 7) / 8);
    return (bw_span){offset, (size_t)((to + 7) / 8) - offset, .shares = from % 8 != 0 && to > from,
                     .open = to % 8 != 0};
}

uint8_t bw_spare_bits(const bw_io *io, bool little) {
    const unsigned left = bw_bits_left(io);
    return left ? (uint8_t)bw_load_bits(io->data + io->position - 1, 8 - left, left, little) : 0;
}

bool bw_put_bits(bw_writer *w, unsigned width, bool little, uint64_t value) {
    const unsigned left = bw_free_bits(w, w->out);
    const size_t size = bytes_needed(width, left);
    if (!bw_put(w, (bw_bytes){NULL, size}))
        return false;
    bw_store_bits(w->data + w->size - size - (left > 0), (8 - left) % 8, width, little, value);
    w->out->bits_left = (uint8_t)(left + 8 * size - width);
    w->out->bits_end = w->size;
    return true;
}

void bw_put_spare_bits(bw_writer *w, bool little, uint8_t bits) {
    const unsigned left = bw_free_bits(w, w->out);
    if (left)
        bw_store_bits(w->data + w->size - 1, 8 - left, left, little, bits);
}

bool bw_seal_bits(bw_writer *w) {
    bw_seal(w);
    return bw_free_bits(w, w->out) == 0 ||
           bw_doubt(w, "leaves %u bits of its last byte over", bw_free_bits(w, w->out));
}
