/* The shortest decimal that identifies a binary floating-point number. */
#ifndef BYTEWRIGHT_PRINT_SHORTEST_H
#define BYTEWRIGHT_PRINT_SHORTEST_H

#include <stdbool.h>
#include <stdint.h>

/* digits * 10^exponent, where `digits` does not end in a zero. */
typedef struct bw_decimal {
    uint64_t digits;
    int exponent;
} bw_decimal;

/* For significand * 2^exponent, a float or double other than 0. `lopsided` is for a power of two
 * whose lower neighbour is half as far away as its upper one. */
bw_decimal bw_shortest(uint64_t significand, int exponent, bool lopsided);

typedef struct bw_wide {
    uint64_t high, low;
} bw_wide;

enum { BW_FIRST_POWER = -292, BW_LAST_POWER = 324 };

/* 10^k, scaled by a power of two into [2^127, 2^128) and rounded up. */
extern const bw_wide bw_powers_of_ten[BW_LAST_POWER - BW_FIRST_POWER + 1];

#endif
