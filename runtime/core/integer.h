/* Integer members whose width is only known at run time, and digits. */
#ifndef RUNTIME_CORE_INTEGER_H
#define RUNTIME_CORE_INTEGER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline int64_t bw_get_integer(const void *member, size_t size, bool is_signed) {
    switch (size) {
    case 1: return is_signed ? *(const int8_t *)member : *(const uint8_t *)member;
    case 2: return is_signed ? *(const int16_t *)member : *(const uint16_t *)member;
    case 4: return is_signed ? *(const int32_t *)member : (int64_t)(*(const uint32_t *)member);
    default: return *(const int64_t *)member;
    }
}

static inline void bw_set_integer(void *member, size_t size, uint64_t value) {
    switch (size) {
    case 1: *(uint8_t *)member = (uint8_t)value; break;
    case 2: *(uint16_t *)member = (uint16_t)value; break;
    case 4: *(uint32_t *)member = (uint32_t)value; break;
    default: *(uint64_t *)member = value; break;
    }
}

enum { BW_MOST_DIGITS = 22 }; /* in a radix of 8 or more */

/* Writes a number so that it ends at `end`, and gives its start. */
static inline char *bw_spell(char *end, uint64_t value, unsigned radix) {
    do
        *--end = "0123456789abcdef"[value % radix];
    while ((value /= radix) > 0);
    return end;
}

typedef struct bw_range {
    int64_t min, max;
} bw_range;

static inline bw_range bw_range_of(unsigned bits, bool is_signed) {
    if (bits == 64)
        return (bw_range){INT64_MIN, INT64_MAX};
    const int64_t max = INT64_MAX >> (63 - bits + is_signed);
    return (bw_range){is_signed ? -max - 1 : 0, max};
}

#endif
