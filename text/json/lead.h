/* A lead is the JSON between one value and the next, such as `,\n  "level": `. A program writes it
 * the same way in every record, so after it has been parsed once, one comparison stands for that.
 */
#ifndef BYTEWRIGHT_TEXT_JSON_LEAD_H
#define BYTEWRIGHT_TEXT_JSON_LEAD_H

#include <bytewright/internal/endian.h>
#include <bytewright/reader.h>

#include <string.h>

enum { BW_LEAD_ROOM = 96 };

/* A zeroed one matches nothing. */
typedef struct bw_lead {
    size_t size;
    void *meaning; /* what the builder made of it */
    char text[BW_LEAD_ROOM];
} bw_lead;

/* BW_LEAD_ROOM bytes can be read at `at`. */
BW_HOT bool bw_lead_matches(const bw_lead *lead, const char *at) {
    const uint8_t *left = (const uint8_t *)at, *right = (const uint8_t *)lead->text;
    const size_t size = lead->size, last = size - 8, middle = last / 2;
    if (last > 16)
        return size == 1 ? *left == *right : size > 0 && memcmp(left, right, size) == 0;
    /* Most have 8 to 24 bytes: three words that overlap. */
    return ((bw_load_u8le(left) ^ bw_load_u8le(right)) |
            (bw_load_u8le(left + middle) ^ bw_load_u8le(right + middle)) |
            (bw_load_u8le(left + last) ^ bw_load_u8le(right + last))) == 0;
}

/* The index of the lowest byte that has its top bit set, or 8. No other bits are set. */
BW_HOT unsigned bw_first_marked(uint64_t marks) {
#if defined __GNUC__ && !defined __TINYC__
    return marks ? (unsigned)__builtin_ctzll(marks) / 8 : 8;
#else
    const uint64_t ones = UINT64_C(0x0101010101010101);
    return (unsigned)((((marks - 1) & ~marks) >> 7 & ones) * ones >> 56);
#endif
}

#endif
