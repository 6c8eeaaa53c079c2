/* Raffaello Giulietti's Schubfach algorithm. The interval of reals that round to the number is
 * scaled by a power of ten until it is between 1 and 10 wide. It then holds at most one multiple of
 * ten, which is the answer if it exists, and at least one integer, the nearest of which is the
 * answer otherwise. */
#include "shortest.h"

static bw_wide multiply(uint64_t left, uint64_t right) {
#if defined(__SIZEOF_INT128__)
    __extension__ const unsigned __int128 product = (unsigned __int128)left * right;
    return (bw_wide){(uint64_t)(product >> 64), (uint64_t)product};
#else
    const uint64_t low = (left & UINT32_MAX) * (right & UINT32_MAX);
    const uint64_t first = (left >> 32) * (right & UINT32_MAX) + (low >> 32);
    const uint64_t second = (left & UINT32_MAX) * (right >> 32) + (first & UINT32_MAX);
    return (bw_wide){(left >> 32) * (right >> 32) + (first >> 32) + (second >> 32), left * right};
#endif
}

/* The top 64 bits of the product, made odd when it is inexact, so that comparing it with an even
 * number gives what the exact product would. */
static uint64_t scale(bw_wide power, uint64_t value) {
    const bw_wide product = multiply(power.high, value);
    const uint64_t middle = product.low + multiply(power.low, value).high;
    return (product.high + (middle < product.low)) | (middle > 1);
}

/* Rounds a number with 22 fraction bits down, without shifting a negative value. */
static int floor_fixed(int64_t value) {
    const int64_t bias = 2048;
    return (int)((int64_t)((uint64_t)(value + bias * (1 << 22)) >> 22) - bias);
}

static bw_decimal without_zeros(uint64_t digits, int exponent) {
    for (; digits % 10000 == 0; digits /= 10000)
        exponent += 4;
    for (; digits % 10 == 0; digits /= 10)
        exponent++;
    return (bw_decimal){digits, exponent};
}

bw_decimal bw_shortest(uint64_t significand, int exponent, bool lopsided) {
    const int64_t log10_of_2 = 1262611, log10_of_4_thirds = 524031, log2_of_10 = 13933176;
    const int decimal = floor_fixed(exponent * log10_of_2 - (lopsided ? log10_of_4_thirds : 0));
    const int shift = exponent + floor_fixed(-decimal * log2_of_10) + 1;
    const bw_wide power = bw_powers_of_ten[-decimal - BW_FIRST_POWER];

    /* These count quarters. The ends belong to the interval when the significand is even. */
    const uint64_t odd = significand & 1;
    const uint64_t value = scale(power, (4 * significand) << shift);
    const uint64_t lower = scale(power, (4 * significand - (lopsided ? 1 : 2)) << shift) + odd;
    const uint64_t upper = scale(power, (4 * significand + 2) << shift) - odd;

    const uint64_t below = value / 4, tens = below / 10;
    if (tens > 0 && lower <= 40 * tens)
        return without_zeros(tens, decimal + 1);
    if (tens > 0 && 40 * tens + 40 <= upper)
        return without_zeros(tens + 1, decimal + 1);

    const uint64_t half = 4 * below + 2;
    const bool nearer_above = value > half || (value == half && (below & 1));
    const bool above = lower > 4 * below || (nearer_above && 4 * below + 4 <= upper);
    return without_zeros(below + above, decimal);
}
