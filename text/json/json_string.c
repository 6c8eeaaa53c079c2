/* Finds the end of a JSON string eight bytes at a time, and decodes its escapes. */
#include "json_string.h"

#include "../scalar/parse_number.h"
#include "lead.h"

#include <bytewright/show.h>

enum { ESCAPE = sizeof "\\u0000" - 1, HIGH = 0xd800, LOW = 0xdc00, HALVES = 0x400 };

char *bw_json_string_end(char *first, bool *plain) {
    const uint64_t ones = UINT64_C(0x0101010101010101), tops = ones * 0x80;
    uint64_t unusual = 0;
    for (char *at = first;;) {
        /* A subtraction borrows at a match, and so can mark wrongly only the bytes after one. */
        const uint64_t bytes = bw_load_u8le((const uint8_t *)at);
        const uint64_t stops = (((bytes ^ ones * '"') - ones) | ((bytes ^ ones * '\\') - ones) |
                                (bytes - ones * ' ')) &
                               ~bytes & tops;
        unusual |= bytes & tops & (stops - 1);
        if (stops == 0) {
            at += 8;
            continue;
        }
        at += bw_first_marked(stops);
        if (*at != '\\') {
            *plain = !unusual;
            return at;
        }
        unusual = 1;
        at += at[1] == '"' || at[1] == '\\' ? 2 : 1;
    }
}

/* The value of `\uXXXX`, or more than 0xffff. The closing quote stops it. */
static uint32_t code_at(const char *at) {
    uint32_t code = 0;
    if (at[0] != '\\' || at[1] != 'u')
        return UINT32_MAX;
    for (size_t i = 2; i < ESCAPE; i++) {
        const unsigned digit = bw_digit_value(at[i]);
        if (digit > 15)
            return UINT32_MAX;
        code = code << 4 | digit;
    }
    return code;
}

static char *put_utf8(char *out, uint32_t code) {
    static const uint8_t firsts[] = {0, 0xc0, 0xe0, 0xf0};
    unsigned more = (unsigned)((code >= 0x80) + (code >= 0x800) + (code >= 0x10000));
    *out++ = (char)(firsts[more] | code >> 6 * more);
    while (more-- > 0)
        *out++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return out;
}

static bw_json_flaw take_escape(const char **at, uint32_t *code) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = memchr(letters, (*at)[1], sizeof letters - 1);
    *code = letter ? (uint8_t)meanings[letter - letters] : code_at(*at);
    if (*code > 0xffff)
        return BW_JSON_BAD_ESCAPE;
    *at += letter ? 2 : ESCAPE;
    if (*code - HIGH >= 2 * HALVES)
        return BW_JSON_SOUND;
    if (*code >= LOW)
        return BW_JSON_LOW_HALF;
    const uint32_t low = code_at(*at) - LOW;
    if (low >= HALVES)
        return BW_JSON_HIGH_HALF;
    *at += ESCAPE;
    *code = 0x10000 + (*code - HIGH) * HALVES + low;
    return BW_JSON_SOUND;
}

static bool is_utf8(const char *text, size_t size) {
    uint32_t character;
    for (size_t at = 0, length; at < size; at += length) {
        length = (uint8_t)text[at] < 0x80 ? 1 : bw_utf8_next(text + at, size - at, &character);
        if (length == 0)
            return false;
    }
    return true;
}

bw_json_flaw bw_json_string_decode(char *text, size_t *size) {
    if (!is_utf8(text, *size))
        return BW_JSON_NOT_UTF8;
    char *out = text;
    for (const char *at = text, *end = text + *size; at < end;) {
        if (*at != '\\') {
            *out++ = *at++;
            continue;
        }
        uint32_t code;
        const bw_json_flaw flaw = take_escape(&at, &code);
        if (flaw != BW_JSON_SOUND)
            return flaw;
        out = put_utf8(out, code);
    }
    *size = (size_t)(out - text);
    return BW_JSON_SOUND;
}
