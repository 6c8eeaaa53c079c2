/* Lays out the digits of integers and floats. */
#include <bytewright/bytewright.h>

#ifndef BW_FREESTANDING
#include "number.h"

#include "shortest.h"

#include <string.h>

static const char digit_pairs[] = "00010203040506070809101112131415161718192021222324"
                                  "25262728293031323334353637383940414243444546474849"
                                  "50515253545556575859606162636465666768697071727374"
                                  "75767778798081828384858687888990919293949596979899";

static char *put(char *out, const char *text, size_t size) {
    memcpy(out, text, size);
    return out + size;
}

static char *put_pair(char *out, size_t value) {
    return put(out, digit_pairs + 2 * value, 2);
}

static char *put_four(char *out, size_t value) {
    return put_pair(put_pair(out, value / 100), value % 100);
}

/* One or two digits, with no branch to mispredict. It may touch a byte past them. */
static char *put_leading(char *out, size_t value) {
    const size_t single = value < 10;
    return put(out, digit_pairs + 2 * value + single, 2) - single;
}

char *bw_format_unsigned(char *out, uint64_t value) {
    if (value < 100)
        return put_leading(out, (size_t)value);
    if (value < 10000)
        return put_pair(put_leading(out, (size_t)value / 100), (size_t)value % 100);
    return put_four(bw_format_unsigned(out, value / 10000), (size_t)(value % 10000));
}

char *bw_format_signed(char *out, int64_t value) {
    *out = '-';
    return bw_format_unsigned(out + (value < 0), value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

char *bw_format_hex(char *out, uint64_t value, unsigned digits) {
    while (digits < 16 && (digits == 0 || value >> (4 * digits) != 0))
        digits++;
    out = put(out, "0x", 2);
    while (digits-- > 0)
        *out++ = BW_HEX_DIGITS[(value >> (4 * digits)) & 15];
    return out;
}

/* Puts a point after the first `whole` of the digits that lie from `out` to `end`. */
static char *insert_point(char *out, char *end, int whole) {
    for (char *at = end; at > out + whole; at--)
        *at = at[-1];
    out[whole] = '.';
    return end + 1;
}

/* Plain from 0.000001 up to 10^16, and with an exponent outside that. */
static char *put_decimal(char *out, bw_decimal decimal) {
    char *end = bw_format_unsigned(out, decimal.digits);
    const int count = (int)(end - out), whole = count + decimal.exponent;
    if (whole > 16 || whole < -5) {
        if (count > 1)
            end = insert_point(out, end, 1);
        end = put(end, "e+", whole > 0 ? 2 : 1);
        return bw_format_signed(end, whole - 1);
    }
    if (decimal.exponent >= 0) {
        memset(end, '0', 16);
        return out + whole;
    }
    if (whole > 0)
        return insert_point(out, end, whole);
    put(out, "0.000000", 8);
    return bw_format_unsigned(out + 2 - whole, decimal.digits);
}

static inline char *put_binary(char *out, uint64_t bits, unsigned exponent_bits,
                               unsigned fraction_bits) {
    const uint64_t hidden_bit = UINT64_C(1) << fraction_bits, fraction = bits & (hidden_bit - 1);
    const unsigned top = (1U << exponent_bits) - 1,
                   biased = (unsigned)(bits >> fraction_bits) & top;
    const bool negative = bits >> (exponent_bits + fraction_bits) != 0;
    if (biased == top && fraction != 0) {
        if (!negative && fraction == hidden_bit / 2)
            return put(out, "nan", 3);
        return bw_format_hex(put(out, "nan:", 4), bits, 1);
    }
    /* Python would read `-0` as an integer, and lose the sign. */
    if (biased == 0 && fraction == 0)
        return negative ? put(out, "-0.0", 4) : put(out, "0", 1);
    *out = '-';
    out += negative;
    if (biased == top)
        return put(out, "inf", 3);
    const int least = 1 - (int)(top / 2 + fraction_bits);
    if (biased == 0)
        return put_decimal(out, bw_shortest(fraction, least, false));
    return put_decimal(out, bw_shortest(hidden_bit | fraction, least + (int)biased - 1,
                                        fraction == 0 && biased > 1));
}

char *bw_format_float(char *out, const void *member, size_t size) {
    if (size == sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, member, sizeof bits);
        return put_binary(out, bits, 8, 23);
    }
    uint64_t bits;
    memcpy(&bits, member, sizeof bits);
    return put_binary(out, bits, 11, 52);
}

char *bw_format_number(char *out, const bw_shape *shape, const void *member) {
    if (shape->kind == BW_KIND_FLOAT)
        return bw_format_float(out, member, shape->size);
    const uint64_t value = bw_integer_get(shape, member);
    const bool negative = shape->kind == BW_KIND_SIGNED && value >> 63 != 0;
    *out = '-';
    return bw_format_unsigned(out + negative, negative ? 0 - value : value);
}

#endif
