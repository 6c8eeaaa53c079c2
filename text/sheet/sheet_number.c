/* Numbers as spreadsheets write them, with either decimal mark and with digits in groups. */
#include "sheet_number.h"

#include <string.h>

static bool take(bw_str *rest, const char *prefix) {
    const size_t size = strlen(prefix);
    if (rest->size < size || rest->data[0] != prefix[0] || memcmp(rest->data, prefix, size) != 0)
        return false;
    *rest = (bw_str){rest->data + size, rest->size - size};
    return true;
}

static size_t count_digits(bw_str text) {
    size_t count = 0;
    while (count < text.size && text.data[count] >= '0' && text.data[count] <= '9')
        count++;
    return count;
}

static void copy(bw_sheet_number *number, bw_str *rest, size_t size) {
    memcpy(number->text + number->size, rest->data, size);
    number->size += size;
    *rest = (bw_str){rest->data + size, rest->size - size};
}

/* Takes a mark and the three digits after it, if that is what comes next. */
static bool take_group(bw_sheet_number *number, bw_str *rest, const char *mark) {
    bw_str after = *rest;
    if (!take(&after, mark) || count_digits(after) != 3)
        return false;
    copy(number, &after, 3);
    *rest = after;
    return true;
}

/* Takes the groups of thousands that can be nothing else. */
static void take_groups(bw_sheet_number *number, bw_str *rest) {
    /* After the plain marks: no-break space, its narrow form, and the Swiss apostrophe. */
    static const char *const marks[] = {",",           ".", " ", "'", "\xc2\xa0", "\xe2\x80\xaf",
                                        "\xe2\x80\x99"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        const bool is_decimal_too = i < 2;
        if (is_decimal_too && rest->size >= 4 && rest->data[0] == marks[i][0] &&
            (rest->size == 4 || (rest->data[4] != ',' && rest->data[4] != '.'))) {
            number->ambiguous =
                count_digits((bw_str){rest->data + 1, rest->size - 1}) == 3 && rest->size == 4;
            return;
        }
        if (!take_group(number, rest, marks[i]))
            continue;
        while (take_group(number, rest, marks[i])) {
        }
        if (is_decimal_too)
            number->mark = marks[1 - i][0];
        return;
    }
}

bool bw_sheet_number_read(bw_str cell, bw_sheet_number *number) {
    number->size = 0;
    number->mark = 0;
    number->ambiguous = false;
    if (cell.size >= sizeof number->text)
        return false;
    if (take(&cell, "-") || take(&cell, "\xe2\x88\x92"))
        number->text[number->size++] = '-';
    else
        take(&cell, "+");
    size_t digits = count_digits(cell);
    const bool may_group = digits >= 1 && digits <= 3 && cell.data[0] != '0';
    copy(number, &cell, digits);
    if (may_group)
        take_groups(number, &cell);
    if (cell.size > 0 && (cell.data[0] == '.' || cell.data[0] == ',')) {
        if (number->mark && number->mark != cell.data[0])
            return false;
        number->mark = cell.data[0];
        number->text[number->size++] = '.';
        cell = (bw_str){cell.data + 1, cell.size - 1};
        digits += count_digits(cell);
        copy(number, &cell, count_digits(cell));
    }
    if (cell.size > 1 && (cell.data[0] | 0x20) == 'e') {
        copy(number, &cell, cell.data[1] == '-' ? 2 : 1);
        if (number->text[number->size - 1] != '-')
            take(&cell, "+"); /* which would part flags */
        copy(number, &cell, count_digits(cell));
    }
    return digits > 0 && cell.size == 0;
}

bw_precision bw_precision_of(const bw_sheet_number *number) {
    enum { BEYOND_DOUBLE = 400 };
    bw_precision result = {.unit = 1};
    bool in_fraction = false, negative = false;
    int exponent = 0;
    for (size_t i = 0; i < number->size; i++) {
        const char character = number->text[i];
        if (character == '.' || (character | 0x20) == 'e')
            *(character == '.' ? &in_fraction : &result.has_exponent) = true;
        else if (!result.has_exponent)
            result.decimals += in_fraction;
        else if (character == '-')
            negative = true;
        else if (exponent < BEYOND_DOUBLE)
            exponent = 10 * exponent + (character - '0');
    }
    for (int power = (negative ? -exponent : exponent) - (int)result.decimals; power != 0;
         power += power < 0 ? 1 : -1)
        result.unit = power < 0 ? result.unit / 10 : result.unit * 10;
    return result;
}
