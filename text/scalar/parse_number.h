/* Numbers from text, the same in every locale. The whole text must be the number. */
#ifndef BYTEWRIGHT_TEXT_SCALAR_PARSE_NUMBER_H
#define BYTEWRIGHT_TEXT_SCALAR_PARSE_NUMBER_H

#include "reflect/support.h"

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

/* The value of a hex digit, or more than 15. */
static inline unsigned bw_digit_value(char digit) {
    /* Without branches, which long hex strings would mispredict. */
    const unsigned code = (unsigned char)digit, decimal = code - '0', letter = (code | 0x20) - 'a';
    return 16 - (decimal < 10) * (16 - decimal) - (letter < 6) * (6 - letter);
}

#endif
