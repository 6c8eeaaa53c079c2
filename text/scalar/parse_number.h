/* Numbers from text, the same in every locale. The whole text must be the number. */
#ifndef BYTEWRIGHT_TEXT_SCALAR_PARSE_NUMBER_H
#define BYTEWRIGHT_TEXT_SCALAR_PARSE_NUMBER_H

#include "reflect/support.h"

#include <float.h>

typedef enum bw_parsed {
    BW_PARSED,
    BW_PARSED_NOT_NUMBER,
    BW_PARSED_FRACTION, /* a number, but not a whole one */
    BW_PARSED_RANGE     /* too large, or for a float so small that it would become 0 */
} bw_parsed;

/* An optional sign, then decimal, `0x`, `0o` or `0b` digits. `007` is 7. `100.0` and `1e3` are
 * whole numbers too, and are converted exactly. */
bw_parsed bw_parse_integer(bw_str text, bool *negative, uint64_t *magnitude);

/* Into the float or double of `size` bytes at `member`, correctly rounded; unchanged on failure.
 * Takes decimals with a point, all that bw_format_float writes, and YAML's `.inf` and `.nan`. */
bw_parsed bw_parse_float(bw_str text, void *member, size_t size);

/* Works out digits * 10^exponent for a float or double of `size` bytes, if that is easy. There are
 * at most 15 digits, and the exponent is within 22 of zero. This is Clinger's case: the digits and
 * the power of ten are both exact doubles, so one operation rounds correctly. Rounding that again
 * to a float is right unless it lies halfway between two. */
static inline bool bw_scale_exactly(uint64_t digits, int exponent, size_t size, double *value) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const double whole = (double)(int64_t)digits;
    *value = exponent <= 0 ? whole / powers[-exponent] : whole * powers[exponent];
    const uint64_t half = UINT64_C(1) << (DBL_MANT_DIG - FLT_MANT_DIG - 1);
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    return FLT_EVAL_METHOD == 0 && (size == sizeof(double) || (bits & (2 * half - 1)) != half);
}

static inline void bw_store_float(void *member, size_t size, double value) {
    if (size == sizeof(float)) {
        const float narrow = (float)value;
        memcpy(member, &narrow, sizeof narrow);
    } else {
        memcpy(member, &value, sizeof value);
    }
}

/* The value of a hex digit, or more than 15. */
static inline unsigned bw_digit_value(char digit) {
    /* Without branches, which long hex strings would mispredict. */
    const unsigned code = (unsigned char)digit, decimal = code - '0', letter = (code | 0x20) - 'a';
    return 16 - (decimal < 10) * (16 - decimal) - (letter < 6) * (6 - letter);
}

#endif
