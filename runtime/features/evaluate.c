/* The operations of expressions that are too long to write in place. */
#include "../core/integer.h"

#include <bytewright/internal/evaluate.h>

int bw_compare(bw_bytes a, bw_bytes b) {
    const size_t common = a.size < b.size ? a.size : b.size;
    const int order = common ? memcmp(a.data, b.data, common) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

bool bw_division_by_zero(bw_context *c) {
    return bw_fail(c, BW_ERROR_EXPRESSION, "division by zero");
}

bool bw_no_item(bw_context *c, int64_t index, size_t count) {
    return bw_fail(c, BW_ERROR_EXPRESSION, "there is no item %lld among %llu", (long long)index,
                   (unsigned long long)count);
}

bool bw_no_value(bw_context *c, const char *what) {
    return bw_fail(c, BW_ERROR_EXPRESSION, "%s has no value here", what);
}

bool bw_no_order(bw_context *c, const char *selector) {
    return bw_fail(c, BW_ERROR_INVALID, "`%s` picks no byte order", selector);
}

bool bw_real_divide(bw_context *c, double a, double b, double *result) {
    if (b == 0)
        return bw_division_by_zero(c);
    *result = a / b;
    return true;
}

/* Without fmod, so that programs need no libm. */
bool bw_real_modulo(bw_context *c, double a, double b, double *result) {
    int64_t whole = 0;
    if (!bw_real_divide(c, a, b, result) || !bw_real_to_integer(c, *result, &whole))
        return false;
    *result = a - b * ((double)whole - ((double)whole > *result));
    return true;
}

bool bw_real_to_integer(bw_context *c, double real, int64_t *result) {
    if (!(real >= -0x1p63 && real < 0x1p63))
        return bw_fail(c, BW_ERROR_EXPRESSION, "the float does not fit an integer");
    *result = (int64_t)real;
    return true;
}

static bool is_white_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

/* strtoll needs a NUL, and follows the locale. */
bool bw_text_to_integer(bw_context *c, bw_str text, int64_t radix, int64_t *result) {
    while (text.size > 0 && is_white_space(text.data[text.size - 1]))
        text.size--;
    for (; text.size > 0 && is_white_space(text.data[0]); text.size--)
        text.data++;
    const bool negative = text.size > 0 && text.data[0] == '-';
    size_t at = negative || (text.size > 0 && text.data[0] == '+');
    if (radix == 16 && text.size > at + 2 && text.data[at] == '0' &&
        (text.data[at + 1] | ' ') == 'x')
        at += 2;
    bool valid = at < text.size && radix >= 2 && radix <= 36;
    uint64_t value = 0;
    for (; valid && at < text.size; at++) {
        const unsigned byte = (unsigned char)text.data[at];
        const unsigned letter = (byte | 0x20U) - 'a';
        const unsigned digit = byte - '0' < 10 ? byte - '0' : letter < 26 ? letter + 10 : 36;
        valid =
            digit < radix && value <= ((uint64_t)INT64_MAX + negative - digit) / (uint64_t)radix;
        value = value * (uint64_t)radix + digit;
    }
    *result = bw_signed(negative ? 0 - value : value);
    return valid || bw_fail(c, BW_ERROR_EXPRESSION, "the text is not an integer in base %lld",
                            (long long)radix);
}

bool bw_integer_to_text(bw_context *c, uint64_t value, bool is_signed, bw_str *result) {
    char *text = bw_alloc(c, BW_MOST_DIGITS);
    if (!text)
        return false;
    const bool negative = is_signed && value > INT64_MAX;
    char *start = bw_spell(text + BW_MOST_DIGITS, negative ? 0 - value : value, 10);
    if (negative)
        *--start = '-';
    *result = (bw_str){start, (size_t)(text + BW_MOST_DIGITS - start)};
    return true;
}

bool bw_join(bw_context *c, bw_str a, bw_str b, bw_str *result) {
    char *text = bw_alloc(c, a.size + b.size);
    if (!text)
        return false;
    if (a.size)
        memcpy(text, a.data, a.size);
    if (b.size)
        memcpy(text + a.size, b.data, b.size);
    *result = (bw_str){text, a.size + b.size};
    return true;
}

/* Where the character that is `count` after the one at `at` starts. */
static size_t skip(bw_str text, size_t at, int64_t count) {
    for (; count > 0 && at < text.size; count--)
        do
            at++;
        while (at < text.size && ((unsigned char)text.data[at] & 0xc0) == 0x80);
    return at;
}

bool bw_reverse(bw_context *c, bw_str text, bw_str *result) {
    char *reversed = bw_alloc(c, text.size);
    if (!reversed)
        return false;
    for (size_t at = 0, end = 0; at < text.size; at = end) {
        end = skip(text, at, 1);
        memcpy(reversed + text.size - end, text.data + at, end - at);
    }
    *result = (bw_str){reversed, text.size};
    return true;
}

int64_t bw_text_length(bw_str text) {
    int64_t length = 0;
    for (size_t at = 0; at < text.size; at = skip(text, at, 1))
        length++;
    return length;
}

bw_str bw_substring(bw_str text, int64_t from, int64_t to) {
    const size_t start = skip(text, 0, from);
    const size_t end = skip(text, 0, to);
    return end > start ? (bw_str){text.data + start, end - start} : BW_STR("");
}

bool bw_new_array(bw_context *c, size_t count, size_t stride, bw_array *result) {
    *result = (bw_array){bw_alloc_items(c, count, stride), count, stride, BW_ARRAY_VALUES};
    return result->items != NULL;
}

int64_t bw_array_integer(bw_array array, size_t index) {
    return bw_get_integer((char *)array.items + index * array.stride, array.stride,
                          array.form != BW_ARRAY_UNSIGNED);
}

void *bw_array_struct(bw_array array, size_t index) {
    void *item = (char *)array.items + index * array.stride;
    if (array.form != BW_ARRAY_STRUCTS)
        memcpy(&item, item, sizeof item);
    return item;
}

bool bw_any_is(bw_any value, const char *type) {
    return value.type && strcmp(value.type, type) == 0;
}

bool bw_cast(bw_context *c, bw_any *value, const char *type) {
    const bool is_unsigned = bw_any_is(*value, BW_ANY_UNSIGNED);
    const bool is_integer = is_unsigned || bw_any_is(*value, BW_ANY_INTEGER);
    if (!value->type)
        memset(&value->as, 0, sizeof value->as);
    else if (is_integer && strcmp(type, BW_ANY_REAL) == 0)
        value->as.real =
            is_unsigned ? (double)(uint64_t)value->as.integer : (double)value->as.integer;
    else if (!bw_any_is(*value, type) && !(is_integer && strcmp(type, BW_ANY_INTEGER) == 0))
        return bw_fail(c, BW_ERROR_EXPRESSION, "%s cannot be cast to %s", value->type, type);
    return true;
}
