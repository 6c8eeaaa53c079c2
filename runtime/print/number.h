/* Numbers as text, the same in every locale. Each function needs BW_NUMBER_SIZE bytes at `out`,
 * writes no NUL, and returns the end of its text. */
#ifndef BYTEWRIGHT_PRINT_NUMBER_H
#define BYTEWRIGHT_PRINT_NUMBER_H

#include <bytewright/sink.h>

enum { BW_NUMBER_SIZE = 48 };

#define BW_HEX_DIGITS "0123456789abcdef"

char *bw_format_signed(char *out, int64_t value);

/* `0x` and at least `digits` (up to 16) lower-case digits. */
char *bw_format_hex(char *out, uint64_t value, unsigned digits);

/* The shortest decimal that reads back as the float or double of `size` bytes at `member`: `0.1`,
 * `100`, `1e+30`, `-0.0`. The others are `inf`, `-inf`, `nan` for the usual quiet NaN, and all the
 * bits for any other, as in `nan:0xffc00001`. It takes an address because passing a signalling NaN
 * by value changes it on some targets. */
char *bw_format_float(char *out, const void *member, size_t size);

/* An UNSIGNED, SIGNED or FLOAT member as a number, whatever labels it has. */
char *bw_format_number(char *out, const bw_shape *shape, const void *member);

#endif
