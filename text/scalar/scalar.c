/* The text of single values, shared by JSON, YAML, CSV and paths. */
#include "scalar.h"

#include "../common/lookup.h"
#include "../common/workspace.h"
#include "charset.h"
#include "parse_number.h"
#include "print/number.h"

#include <bytewright/show.h>

#include <inttypes.h>

enum { RAW_PREFIX_SIZE = sizeof BW_RAW_PREFIX - 1 };

static bool looks_raw(bw_str text) {
    return text.size >= RAW_PREFIX_SIZE + 2 &&
           memcmp(text.data, BW_RAW_PREFIX "0x", RAW_PREFIX_SIZE + 2) == 0;
}

static bw_sink *begin_scalar(bw_text *text) {
    bw_text_cache *cache = bw_cache_of(text);
    if (cache)
        bw_sink_clear(&cache->scalar);
    return cache ? &cache->scalar : NULL;
}

static bw_status end_scalar(bw_sink *sink, bw_scalar_form form, bw_scalar *scalar,
                            bw_error *error) {
    *scalar = (bw_scalar){form, bw_sink_contents(sink)};
    return bw_sink_status(sink, error);
}

bw_status bw_scalar_format_raw(bw_text *text, bw_str stored, bw_scalar *scalar, bw_error *error) {
    bw_sink *sink = begin_scalar(text);
    if (!sink)
        return bw_out_of_memory(error);
    bw_sink_text(sink, BW_RAW_PREFIX);
    bw_sink_hex(sink, bw_bytes_from(stored.data, stored.size));
    return end_scalar(sink, BW_SCALAR_RAW, scalar, error);
}

static bw_status format_string(bw_text *text, bw_value value, bw_scalar *scalar, bw_error *error) {
    const bw_str stored = *(const bw_str *)value.data;
    scalar->form = BW_SCALAR_STRING;
    const bw_status status =
        bw_charset_decode(text, value.shape->encoding, stored, &scalar->text, error);
    if (status == BW_ABSENT || (status == BW_OK && looks_raw(scalar->text)))
        return bw_scalar_format_raw(text, stored, scalar, error);
    return status;
}

bw_status bw_scalar_format(bw_text *text, bw_value value, bw_scalar *scalar, bw_error *error) {
    const bw_shape *shape = value.shape;
    if (shape->kind == BW_KIND_STRING)
        return format_string(text, value, scalar, error);
    bw_sink *sink = begin_scalar(text);
    if (!sink)
        return bw_out_of_memory(error);
    if (shape->kind == BW_KIND_BYTES) {
        bw_sink_hex(sink, *(const bw_bytes *)value.data);
        return end_scalar(sink, BW_SCALAR_HEX, scalar, error);
    }
    if (shape->flags)
        bw_show_flags(sink, shape, value.data, "|");
    else
        bw_show_scalar(sink, value, &(const bw_print_options){0});
    const bw_str shown = bw_sink_contents(sink);
    const bool number = bw_digit_value(shown.data[shown.data[0] == '-']) < 10;
    const bool unnamed_flags = shape->flags && shown.size > 1;
    return end_scalar(sink, number && !unnamed_flags ? BW_SCALAR_NUMBER : BW_SCALAR_WORD, scalar,
                      error);
}

static bw_status refuse_range(const bw_shape *shape, bw_str given, bw_error *error) {
    return bw_error_set(error, BW_ERROR_TEXT, "%s is outside the range %s%" PRIu64 " to %" PRIu64,
                        bw_excerpt_of(given).text, shape->kind == BW_KIND_SIGNED ? "-" : "",
                        bw_integer_limit(shape, true), bw_integer_limit(shape, false));
}

bw_status bw_scalar_set_integer(bw_value target, bool negative, uint64_t magnitude,
                                bw_error *error) {
    if (bw_whole_store(target, (bw_whole){negative, magnitude}))
        return BW_OK;
    char given[BW_NUMBER_SIZE + 1] = "-";
    const char *end = bw_format_unsigned(given + negative, magnitude);
    return refuse_range(target.shape, (bw_str){given, (size_t)(end - given)}, error);
}

static bw_status refuse(bw_str given, const char *reason, bw_error *error) {
    return bw_error_set(error, BW_ERROR_TEXT, "`%s` %s", bw_excerpt_of(given).text, reason);
}

/* A number or label, sign-extended. A mask of flags may use the sign bit. */
static bw_status read_integer(bw_text *text, const bw_shape *shape, bw_str source, uint64_t *value,
                              bw_error *error) {
    bool negative = false;
    const bool is_word = source.size > 0 && source.data[0] > '9';
    const bw_parsed parsed =
        is_word ? BW_PARSED_NOT_NUMBER : bw_parse_integer(source, &negative, value);
    if (parsed == BW_PARSED_FRACTION)
        return refuse(source, "is not a whole number", error);
    if (parsed == BW_PARSED_NOT_NUMBER) {
        if (!shape->enumeration)
            return refuse(source, "is not an integer", error);
        const bw_label *label = bw_label_find(text, shape->enumeration, source);
        if (!label)
            return bw_label_unknown(shape->enumeration, source, error);
        negative = shape->kind == BW_KIND_SIGNED && label->value >> 63 != 0;
        *value = negative ? 0 - label->value : label->value;
    }
    const uint64_t limit = bw_integer_limit(shape, negative) +
                           (shape->flags && !negative ? bw_integer_limit(shape, true) : 0);
    if (parsed == BW_PARSED_RANGE || *value > limit)
        return refuse_range(shape, source, error);
    if (negative)
        *value = 0 - *value;
    return BW_OK;
}

static bool parts_flags(char character) {
    return character == '|' || character == ',' || character == '+' || character == ' ';
}

static bw_status read_flags(bw_text *text, const bw_shape *shape, bw_str source, uint64_t *bits,
                            bw_error *error) {
    *bits = 0;
    for (size_t start = 0, end = 0; start < source.size; start = ++end) {
        while (end < source.size && !parts_flags(source.data[end]))
            end++;
        /* `1,000` is a spreadsheet's number, not the masks 1 and 0. */
        if (end + 1 < source.size && source.data[end] == ',' &&
            bw_digit_value(source.data[start]) < 10 && bw_digit_value(source.data[end + 1]) < 10)
            return refuse(source, "is ambiguous; leave the comma out, or part masks with `|`",
                          error);
        uint64_t mask = 0;
        if (end > start && read_integer(text, shape, (bw_str){source.data + start, end - start},
                                        &mask, error) != BW_OK)
            return BW_ERROR_TEXT;
        *bits |= mask;
    }
    return BW_OK;
}

static bw_status read_bool(bw_str source, uint64_t *value, bw_error *error) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        *value = i % 2;
        if (source.size == strlen(words[i]) && bw_name_alike(source, words[i]))
            return BW_OK;
    }
    return refuse(source, "is neither `true` nor `false`", error);
}

static bw_status parse_float(bw_value target, bw_str source, bw_error *error) {
    const bw_parsed parsed = bw_parse_float(source, target.data, target.shape->size);
    if (parsed == BW_PARSED)
        return BW_OK;
    if (parsed == BW_PARSED_NOT_NUMBER)
        return refuse(source, "is not a number", error);
    return refuse(source,
                  target.shape->size == sizeof(float)
                      ? "is outside the range of an f4: 1e-45 to 3.4028235e+38, of either sign"
                      : "is outside the range of an f8: 5e-324 to 1.797e+308, of either sign",
                  error);
}

bw_status bw_scalar_set_string(bw_text *text, bw_value target, bw_str source, bw_arena *arena,
                               bw_error *error) {
    bw_str stored;
    const bw_status status =
        bw_charset_encode(text, target.shape->encoding, source, &stored, error);
    if (status != BW_OK)
        return status;
    stored.data = bw_arena_copy(arena, stored.data, stored.size);
    if (!stored.data)
        return bw_arena_exhausted(arena, error);
    *(bw_str *)target.data = stored;
    return BW_OK;
}

/* Converts eight characters at once, if all are hex digits. Adding to a byte below 0x80 sets its
 * top bit when it has reached a bound. */
static inline bool take_four_bytes(const char *digits, uint8_t *bytes) {
    const uint64_t ones = UINT64_C(0x0101010101010101), tops = ones * 0x80;
    const uint64_t text = bw_load_u8le((const uint8_t *)digits), lower = text | ones * 0x20;
    const uint64_t decimal = (text + ones * (0x80 - '0')) & ~(text + ones * (0x7f - '9'));
    const uint64_t letter = (lower + ones * (0x80 - 'a')) & ~(lower + ones * (0x7f - 'f')) & tops;
    const uint64_t values = (text & ones * 15) + (letter >> 7) * 9;
    const uint64_t pairs = (values << 4 | values >> 8) & UINT64_C(0x00ff00ff00ff00ff);
    const uint64_t fours = (pairs | pairs >> 8) & UINT64_C(0x0000ffff0000ffff);
    bw_store_u4le(bytes, (uint32_t)(fours | fours >> 16));
    return ((decimal | letter) & ~text & tops) == tops;
}

bw_status bw_scalar_set_hex(bw_value target, bw_str source, bw_arena *arena, bw_error *error) {
    const bool prefixed = source.size >= 2 && source.data[0] == '0' && (source.data[1] | 32) == 'x';
    uint8_t *bytes = bw_arena_alloc(arena, source.size / 2 + 1);
    if (!bytes)
        return bw_arena_exhausted(arena, error);
    size_t size = 0;
    for (size_t at = prefixed ? 2 : 0; at < source.size; at++) {
        if (at + 8 <= source.size && take_four_bytes(source.data + at, bytes + size)) {
            size += 4;
            at += 7;
            continue;
        }
        if (source.data[at] == ' ' || source.data[at] == '\n')
            continue;
        const unsigned high = bw_digit_value(source.data[at]);
        const unsigned low = ++at < source.size ? bw_digit_value(source.data[at]) : 16;
        if ((high | low) > 15)
            return refuse(source, "is not hex with two digits a byte, such as 0x1f8b", error);
        bytes[size++] = (uint8_t)(high << 4 | low);
    }
    if (target.shape->kind == BW_KIND_STRING)
        *(bw_str *)target.data = (bw_str){(const char *)bytes, size};
    else
        *(bw_bytes *)target.data = (bw_bytes){bytes, size};
    return BW_OK;
}

bw_status bw_scalar_parse(bw_text *text, bw_value target, bw_str source, bw_arena *arena,
                          bw_error *error) {
    const bw_shape *shape = target.shape;
    if (shape->kind == BW_KIND_FLOAT)
        return parse_float(target, source, error);
    if (shape->kind == BW_KIND_BYTES)
        return bw_scalar_set_hex(target, source, arena, error);
    if (shape->kind == BW_KIND_STRING && looks_raw(source))
        return bw_scalar_set_hex(
            target, (bw_str){source.data + RAW_PREFIX_SIZE, source.size - RAW_PREFIX_SIZE}, arena,
            error);
    if (shape->kind == BW_KIND_STRING)
        return bw_scalar_set_string(text, target, source, arena, error);
    uint64_t value;
    const bw_status status = shape->kind == BW_KIND_BOOL ? read_bool(source, &value, error)
                             : shape->flags ? read_flags(text, shape, source, &value, error)
                                            : read_integer(text, shape, source, &value, error);
    if (status == BW_OK)
        bw_integer_set(shape, target.data, value);
    return status;
}
