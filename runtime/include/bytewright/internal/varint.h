/* Reads and writes variable-length integers. Bytes that are not the shortest for their value are
 * kept in a hint, which is otherwise empty. */
#ifndef BYTEWRIGHT_VARINT_H
#define BYTEWRIGHT_VARINT_H

#include <bytewright/internal/varint_form.h>
#include <bytewright/internal/writer.h>

bool bw_read_long_varint(bw_context *c, bw_io *io, const bw_varint *form, uint64_t *value,
                         bw_bytes *kept);

/* `value` points to a uint64_t or an int64_t. */
BW_HOT bool bw_read_varint(bw_context *c, bw_io *io, const bw_varint *form, void *value,
                           bw_bytes *kept) {
    *kept = (bw_bytes){NULL, 0};
    if (io->position >= io->size || io->data[io->position] >= (form->is_signed ? 0x40 : 0x80))
        return bw_read_long_varint(c, io, form, value, kept);
    *(uint64_t *)value = io->data[io->position++];
    return true;
}

bool bw_put_long_varint(bw_writer *w, const bw_varint *form, uint64_t value, bw_bytes kept);

/* A new value keeps the width of `kept`, if it fits. */
BW_HOT bool bw_put_varint(bw_writer *w, const bw_varint *form, uint64_t value, bw_bytes kept) {
    uint8_t *p = NULL;
    if (value >= (form->is_signed ? 0x40U : 0x80U) || kept.size > 0)
        return bw_put_long_varint(w, form, value, kept);
    if (!bw_append(w, 1, &p))
        return false;
    *p = (uint8_t)value;
    return true;
}

#endif
