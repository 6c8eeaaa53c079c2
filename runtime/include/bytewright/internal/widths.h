/* Integer members of any width. Where that is a constant, each function is a few instructions. */
#ifndef BYTEWRIGHT_WIDTHS_H
#define BYTEWRIGHT_WIDTHS_H

#include <bytewright/internal/endian.h>

/* Room for bw_set_integer. */
typedef union bw_held {
    uint8_t u1;
    uint16_t u2;
    uint32_t u4;
    uint64_t u8;
} bw_held;

BW_FOLDED int64_t bw_get_integer(const void *member, size_t size, bool is_signed) {
    switch (size) {
    case 1: return is_signed ? *(const int8_t *)member : *(const uint8_t *)member;
    case 2: return is_signed ? *(const int16_t *)member : *(const uint16_t *)member;
    case 4: return is_signed ? *(const int32_t *)member : (int64_t)(*(const uint32_t *)member);
    default: return *(const int64_t *)member;
    }
}

BW_FOLDED void bw_set_integer(void *member, size_t size, uint64_t value) {
    switch (size) {
    case 1: *(uint8_t *)member = (uint8_t)value; break;
    case 2: *(uint16_t *)member = (uint16_t)value; break;
    case 4: *(uint32_t *)member = (uint32_t)value; break;
    default: *(uint64_t *)member = value; break;
    }
}

typedef struct bw_range {
    int64_t min, max;
} bw_range;

BW_FOLDED bw_range bw_range_of(unsigned bits, bool is_signed) {
    if (bits == 64)
        return (bw_range){INT64_MIN, INT64_MAX};
    const int64_t max = INT64_MAX >> (63 - bits + is_signed);
    return (bw_range){is_signed ? -max - 1 : 0, max};
}

#endif
