/* Integers that take seven bits a byte, with the top bit set in all bytes but the last. The
 * generator includes this too, to compare a schema's types with it. */
#ifndef BYTEWRIGHT_VARINT_FORM_H
#define BYTEWRIGHT_VARINT_FORM_H

#include <bytewright/bytewright.h>

enum { BW_LONGEST_VARINT = 10, BW_MORE_GROUPS = 0x80 };

typedef struct bw_varint {
    uint8_t bits;   /* that count, from the least significant */
    bool big;       /* the most significant group comes first */
    bool is_signed; /* the top bit of all the groups is the sign */
    bool strict;    /* more bits or groups than count are an error, and not just ignored */
} bw_varint;

static inline uint64_t bw_varint_mask(const bw_varint *form) {
    return form->bits < 64 ? ((uint64_t)1 << form->bits) - 1 : UINT64_MAX;
}

/* False for bytes that a strict form refuses. */
static inline bool bw_varint_value(const bw_varint *form, const uint8_t *bytes, size_t count,
                                   uint64_t *number) {
    bool fits = true;
    *number = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t group = bytes[form->big ? count - 1 - i : i] & 0x7fU;
        if (i < BW_LONGEST_VARINT && 7 * i < form->bits)
            *number |= group << 7 * i;
        if (i >= BW_LONGEST_VARINT || 7 * i + 7 > form->bits)
            fits &=
                i < BW_LONGEST_VARINT && 7 * i < form->bits && group >> (form->bits - 7 * i) == 0;
    }
    *number &= bw_varint_mask(form);
    if (form->is_signed && count > 0 && count < BW_LONGEST_VARINT) {
        const uint64_t sign = (uint64_t)1 << (7 * count - 1);
        *number = (*number ^ sign) - sign;
    }
    return fits || !form->strict;
}

/* Fills `bytes` with at least `least` groups, as far as they count, and gives how many. */
static inline size_t bw_varint_bytes(const bw_varint *form, uint64_t number, size_t least,
                                     uint8_t bytes[BW_LONGEST_VARINT]) {
    const uint64_t sign = form->is_signed && number > INT64_MAX ? UINT64_MAX : 0;
    size_t count = 1;
    while (count < BW_LONGEST_VARINT && ((number ^ sign) >> (7 * count - form->is_signed) != 0 ||
                                         (count < least && 7 * count < form->bits)))
        count++;
    for (size_t i = 0; i < count; i++) {
        const size_t at = form->big ? count - 1 - i : i;
        const uint64_t group =
            (number ^ sign) >> 7 * i ^ (form->strict && i == 9 ? sign & 1 : sign);
        bytes[at] = (uint8_t)((group & 0x7f) | (at + 1 < count ? BW_MORE_GROUPS : 0));
    }
    return count;
}

/* Of the runtime: whether the bytes are one whole number of that form; if so, sets `*number`, and
 * `*kept` to the bytes unless they are the shortest. */
bool bw_parse_varint(const bw_varint *form, bw_bytes bytes, uint64_t *number, bw_bytes *kept);

#endif
