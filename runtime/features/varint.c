/* Variable-length integers of more than one byte. */
#include <bytewright/internal/varint.h>

static size_t first_number_size(const uint8_t *bytes, size_t size) {
    size_t at = 0;
    while (at < size && bytes[at] >= BW_MORE_GROUPS)
        at++;
    return at + 1;
}

static bool decode_varint(const bw_varint *form, bw_bytes bytes, uint64_t *value, bw_bytes *kept) {
    uint8_t shortest[BW_LONGEST_VARINT];
    if (!bw_varint_value(form, bytes.data, bytes.size, value))
        return false;
    const bool plainly_shortest = bytes.size <= form->bits / 7U && !form->is_signed &&
                                  (bytes.data[form->big ? 0 : bytes.size - 1] & 0x7f) != 0;
    const bool is_shortest =
        plainly_shortest ||
        bw_same(bytes, (bw_bytes){shortest, bw_varint_bytes(form, *value, 0, shortest)});
    *kept = is_shortest ? (bw_bytes){NULL, 0} : bytes;
    return true;
}

bool bw_parse_varint(const bw_varint *form, bw_bytes bytes, uint64_t *value, bw_bytes *kept) {
    return bytes.data && first_number_size(bytes.data, bytes.size) == bytes.size &&
           decode_varint(form, bytes, value, kept);
}

bool bw_read_long_varint(bw_context *c, bw_io *io, const bw_varint *form, uint64_t *value,
                         bw_bytes *kept) {
    const size_t start = io->position, left = bw_left(io);
    bw_bytes bytes;
    return bw_read_bytes(c, io, left ? (int64_t)first_number_size(io->data + start, left) : 1,
                         &bytes) &&
           (decode_varint(form, bytes, value, kept) ||
            bw_invalid(c, io, start, "has more bits than its type allows"));
}

bool bw_put_long_varint(bw_writer *w, const bw_varint *form, uint64_t value, bw_bytes kept) {
    uint8_t bytes[BW_LONGEST_VARINT];
    uint64_t held = 0;
    if (bw_parse_varint(form, kept, &held, &(bw_bytes){0}) && held == value)
        return bw_put(w, kept);
    const size_t count = bw_varint_bytes(form, value, kept.size, bytes);
    const uint64_t max = bw_varint_mask(form) >> form->is_signed;
    const int64_t min = form->is_signed ? -(int64_t)max - 1 : 0;
    return (bw_in_range(value, min, max) || bw_out_of_range(w, value, form->is_signed, min, max)) &&
           bw_put(w, (bw_bytes){bytes, count});
}
