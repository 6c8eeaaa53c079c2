/* Reads integers and floats exactly. */
#include "parse_number.h"

#include "print/number.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* A point halfway between two doubles has at most 768 significant digits. Later ones can only
     * say that a number lies above such a point. */
    KEPT_DIGITS = 780,
    FAR_EXPONENT = 100000
};

/* The digits from `first` to `end`, less a point among them, times 10^exponent. They neither start
 * nor end with a zero; there are none in the number 0. */
typedef struct decimal {
    const char *first, *end;
    size_t count;
    int64_t exponent;
    uint64_t value; /* of the digits, modulo 2^64 */
} decimal;

static bool take_sign(bw_str *text) {
    const bool negative = text->size > 0 && *text->data == '-';
    if (negative || (text->size > 0 && *text->data == '+')) {
        text->data++;
        text->size--;
    }
    return negative;
}

static bw_parsed parse_digits(bw_str text, unsigned base, uint64_t *value) {
    bool overflow = false;
    *value = 0;
    for (size_t i = 0; i < text.size; i++) {
        const unsigned digit = bw_digit_value(text.data[i]);
        if (digit >= base)
            return BW_PARSED_NOT_NUMBER;
        overflow |= *value >> 59 != 0 && *value > (UINT64_MAX - digit) / base;
        *value = *value * base + digit;
    }
    return text.size == 0 ? BW_PARSED_NOT_NUMBER : overflow ? BW_PARSED_RANGE : BW_PARSED;
}

static bool add_exponent(bw_str text, decimal *number) {
    const bool negative = take_sign(&text);
    uint64_t value;
    const bw_parsed parsed = parse_digits(text, 10, &value);
    if (parsed == BW_PARSED_RANGE || value > INT64_MAX / 2)
        value = INT64_MAX / 2;
    number->exponent += negative ? -(int64_t)value : (int64_t)value;
    return parsed != BW_PARSED_NOT_NUMBER;
}

static bool scan_decimal(bw_str text, decimal *number) {
    const char *at = text.data, *end = at + text.size, *point = NULL;
    uint64_t value = 0;
    size_t count = 0;
    *number = (decimal){0};
    for (; at < end && (bw_is_digit(*at) || (*at == '.' && !point)); at++) {
        if (*at == '.') {
            point = at;
        } else if (*at != '0' || count > 0) {
            value = value * 10 + (uint64_t)(*at - '0');
            if (count++ == 0)
                number->first = at;
            if (*at != '0')
                *number = (decimal){number->first, at + 1, count, 0, value};
        }
    }
    if (at - text.data == (point ? 1 : 0))
        return false;
    number->exponent = (int64_t)(count - number->count) - (point ? at - point - 1 : 0);
    return at == end || ((*at == 'e' || *at == 'E') &&
                         add_exponent((bw_str){at + 1, (size_t)(end - at - 1)}, number));
}

static bw_parsed whole_number(const decimal *number, uint64_t *value) {
    *value = 0;
    if (number->count == 0)
        return BW_PARSED;
    if (number->exponent < 0)
        return BW_PARSED_FRACTION;
    char digits[20];
    if (number->exponent + (int64_t)number->count > (int64_t)sizeof digits)
        return BW_PARSED_RANGE;
    memset(digits, '0', sizeof digits);
    char *out = digits;
    for (const char *at = number->first; at < number->end; at++)
        if (*at != '.')
            *out++ = *at;
    return parse_digits((bw_str){digits, number->count + (size_t)number->exponent}, 10, value);
}

static unsigned base_of(bw_str text) {
    if (text.size < 3 || text.data[0] != '0')
        return 10;
    const int letter = text.data[1] | 0x20;
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
}

bw_parsed bw_parse_integer(bw_str text, bool *negative, uint64_t *magnitude) {
    *negative = take_sign(&text);
    const unsigned base = base_of(text);
    if (base != 10)
        return parse_digits((bw_str){text.data + 2, text.size - 2}, base, magnitude);
    const bw_parsed parsed = parse_digits(text, 10, magnitude);
    decimal number;
    if (parsed == BW_PARSED_NOT_NUMBER && text.size > 0 && scan_decimal(text, &number))
        return whole_number(&number, magnitude);
    return parsed;
}

static bool convert_quickly(const decimal *number, size_t size, double *value) {
    return number->count <= 15 && number->exponent >= -22 && number->exponent <= 22 &&
           bw_scale_exactly(number->value, (int)number->exponent, size, value);
}

/* strtod depends on the locale only for the decimal point, so it gets the number without one. */
static double convert_with_libc(const decimal *number, size_t size) {
    char text[KEPT_DIGITS + BW_NUMBER_SIZE + 2];
    size_t count = 0;
    for (const char *at = number->first; at < number->end && count < KEPT_DIGITS; at++)
        if (*at != '.')
            text[count++] = *at;
    if (count < number->count)
        text[count - 1] = '1';
    int64_t exponent = number->exponent + (int64_t)(number->count - count);
    if (exponent > FAR_EXPONENT || exponent < -FAR_EXPONENT)
        exponent = exponent > 0 ? FAR_EXPONENT : -FAR_EXPONENT;
    text[count] = 'e';
    *bw_format_signed(text + count + 1, exponent) = '\0';
    return size == sizeof(float) ? (double)strtof(text, NULL) : strtod(text, NULL);
}

static bool take_word(bw_str *text, const char *word) {
    size_t size = 0;
    for (; word[size] != '\0'; size++)
        if (size == text->size || (text->data[size] | 0x20) != word[size])
            return false;
    *text = (bw_str){text->data + size, text->size - size};
    return true;
}

static bool is_word(bw_str text, const char *word) {
    return take_word(&text, word) && text.size == 0;
}

static bw_parsed parse_special(bw_str text, bool negative, void *member, size_t size) {
    const bool single = size == sizeof(float);
    const uint64_t sign = UINT64_C(1) << (single ? 31 : 63);
    const uint64_t infinity = single ? 0x7f800000 : UINT64_C(0x7ff0000000000000);
    uint64_t bits = negative ? sign : 0;
    if (*text.data == '.')
        text = (bw_str){text.data + 1, text.size - 1};
    if (is_word(text, "inf") || is_word(text, "infinity"))
        bits |= infinity;
    else if (is_word(text, "nan"))
        bits |= infinity | infinity >> 1;
    else if (negative || !take_word(&text, "nan:0x") ||
             parse_digits(text, 16, &bits) != BW_PARSED || (bits & (sign - 1)) <= infinity ||
             bits / 2 >= sign)
        return BW_PARSED_NOT_NUMBER;
    const uint32_t narrow = (uint32_t)bits;
    memcpy(member, single ? (const void *)&narrow : (const void *)&bits, size);
    return BW_PARSED;
}

bw_parsed bw_parse_float(bw_str text, void *member, size_t size) {
    const bool negative = take_sign(&text);
    decimal number;
    if (text.size == 0)
        return BW_PARSED_NOT_NUMBER;
    if (!scan_decimal(text, &number))
        return parse_special(text, negative, member, size);
    double value = 0;
    if (number.count > 0 && !convert_quickly(&number, size, &value)) {
        value = convert_with_libc(&number, size);
        if (value == 0 || value > DBL_MAX)
            return BW_PARSED_RANGE;
    }
    bw_store_float(member, size, negative ? -value : value);
    return BW_PARSED;
}
