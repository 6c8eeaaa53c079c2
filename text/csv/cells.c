/* One value as the text of a cell, written so that a spreadsheet gives it back unchanged. */
#include "cells.h"

#include "../common/lookup.h"
#include "../scalar/parse_number.h"
#include "../scalar/scalar.h"
#include "pictures.h"
#include "print/number.h"

#include <bytewright/show.h>

/* Excel saves a longer integer in scientific notation, and no spreadsheet keeps more digits. */
enum { SAFE_INTEGER_DIGITS = 11, SAFE_FLOAT_DIGITS = 15 };

static bool starts_month(bw_str word) {
    static const char *const months[] = {
        "january",     "february",  "march",   "april",    "may",      "june",    "july",
        "august",      "september", "october", "november", "december", "januar",  "februar",
        "m\xc3\xa4rz", "mrz",       "mai",     "juni",     "juli",     "oktober", "dezember"};
    for (size_t i = 0; word.size >= 3 && i < sizeof months / sizeof *months; i++) {
        size_t same = 0;
        while (same < word.size && months[i][same] &&
               (word.data[same] | 0x20) == (months[i][same] | 0x20))
            same++;
        if (same == word.size)
            return true;
    }
    return false;
}

bool bw_is_failed_formula(bw_str cell) {
    static const char *const others[] = {"#N/A", "#NV", "#N/D", "#N/B", "#GETTING_DATA"};
    if (cell.size < 3)
        return false;
    const bw_str front = {cell.data, cell.size - 3};
    if (cell.data[0] != '#')
        return bw_is_digit(cell.data[front.size]) && bw_is_digit(cell.data[cell.size - 1]) &&
               (bw_name_is(front, "Err:") || bw_name_is(front, "Fehler:"));
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        if (bw_name_is(cell, others[i]))
            return true;
    }
    size_t hashes = 0, capitals = 0;
    for (size_t i = 0; i < cell.size; i++) {
        const unsigned char byte = (unsigned char)cell.data[i];
        hashes += byte == '#';
        capitals += (byte >= 'A' && byte <= 'Z') || byte == '/' || byte == '0' || byte > 0x7f;
    }
    const char last = cell.data[cell.size - 1];
    return hashes == cell.size || (capitals == cell.size - 2 && (last == '!' || last == '?'));
}

/* Whether a spreadsheet may take text for a formula, a number, a date or a truth value. */
static bool needs_guard(bw_str text) {
    static const char *const truths[] = {"true", "false", "wahr", "falsch", "vrai", "faux"};
    static const uint32_t signs[] = {0xa3, 0xa5, 0x20a9, 0x20ac, 0x2212, 0xffe6};
    uint32_t first = 0;
    if (text.size == 0 || !bw_utf8_next(text.data, text.size, &first))
        return false;
    if (first >= 0xff01 && first <= 0xff5e) /* the full-width forms of ASCII */
        first -= 0xff01 - '!';
    if (first < 0x80 && strchr("=+-@'#$%(., 0123456789", (int)first))
        return true;
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        if (first == signs[i])
            return true;
    }
    for (size_t i = 0; i < sizeof truths / sizeof *truths; i++) {
        if (((text.data[0] | 0x20) == truths[i][0] || first == '_') &&
            bw_name_alike(text, truths[i]))
            return true;
    }
    if (bw_is_failed_formula(text))
        return true;
    if (!bw_is_digit(text.data[text.size - 1]))
        return false;
    size_t word = 0;
    while (word < text.size && (unsigned char)text.data[word] >= 'A')
        word++;
    return starts_month((bw_str){text.data, word});
}

bw_str bw_cell_unguard(bw_str cell) {
    if (cell.size == 0 || cell.data[0] != '\'')
        return cell;
    const bw_str rest = {cell.data + 1, cell.size - 1};
    return needs_guard(rest) ? rest : cell;
}

void bw_cell_write_text(bw_sink *sink, bw_str text) {
    static const bool needs_quotes[256] = {['"'] = true, [','] = true, [';'] = true, ['\n'] = true};
    bool quoted = false;
    for (size_t i = 0; i < text.size; i++)
        quoted |= needs_quotes[(uint8_t)text.data[i]];
    if (quoted)
        bw_sink_char(sink, '"');
    if (needs_guard(text))
        bw_sink_char(sink, '\'');
    if (!quoted) {
        bw_sink_write(sink, text.data, text.size);
        return;
    }
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '"')
            bw_sink_char(sink, '"');
        bw_sink_char(sink, text.data[i]);
    }
    bw_sink_char(sink, '"');
}

static bw_status write_pictured(bw_sink *sink, bw_str text, bw_error *error) {
    bw_sink pictured = {0};
    bw_pictures_write(&pictured, text);
    bw_cell_write_text(sink, bw_sink_contents(&pictured));
    return bw_sink_close(&pictured, error);
}

static char *guard(char *start, char *end) {
    memmove(start + 1, start, (size_t)(end - start));
    *start = '\'';
    return end + 1;
}

static char *protect_float(char *start, char *end, bool decimal_comma) {
    const bw_str number = {start, (size_t)(end - start)};
    bool plain = !bw_same_bytes(number, bw_str_from("-0.0"));
    size_t digits = 0;
    char *point = NULL;
    for (char *at = start + (*start == '-'); at < end; at++) {
        if (*at == '.')
            point = at;
        else if (bw_is_digit(*at))
            digits++;
        else
            plain = false;
    }
    /* Where the other decimal mark is in use, 1.125 would be read as 1125; 1.1250 is not. */
    if (plain && point && end - point == 4)
        *end++ = '0';
    if (point && decimal_comma)
        *point = ',';
    const bool is_word = *start == 'i' || *start == 'n';
    return is_word || (plain && digits <= SAFE_FLOAT_DIGITS) ? end : guard(start, end);
}

static void write_number(bw_sink *sink, bw_value value, bool decimal_comma) {
    char *start = bw_sink_reserve(sink);
    char *end = bw_format_number(start, value.shape, value.data);
    if (value.shape->kind == BW_KIND_FLOAT)
        end = protect_float(start, end, decimal_comma);
    else if (end - start > SAFE_INTEGER_DIGITS)
        end = guard(start, end);
    bw_sink_commit(sink, end);
}

bw_status bw_cell_write(bw_text *text, bw_sink *sink, bw_value value, bool decimal_comma,
                        bw_error *error) {
    const bw_shape *shape = value.shape;
    if (shape->kind == BW_KIND_BOOL) {
        /* A spreadsheet would translate `true`. */
        bw_sink_char(sink, bw_integer_get(shape, value.data) ? '1' : '0');
        return BW_OK;
    }
    bw_scalar scalar = {.form = BW_SCALAR_NUMBER};
    if (bw_is_sized(shape) || shape->enumeration || shape->flags)
        BW_PASS(bw_scalar_format(text, value, &scalar, error));
    if (scalar.form == BW_SCALAR_STRING && bw_needs_pictures(scalar.text))
        return write_pictured(sink, scalar.text, error);
    if (scalar.form == BW_SCALAR_NUMBER)
        write_number(sink, value, decimal_comma);
    else if (scalar.form == BW_SCALAR_STRING ||
             (scalar.form == BW_SCALAR_WORD && !bw_is_digit(scalar.text.data[0])))
        bw_cell_write_text(sink, scalar.text);
    else
        bw_sink_write(sink, scalar.text.data, scalar.text.size);
    return BW_OK;
}
