/* Shows single values, and escapes the text that comes from files. */
#include <bytewright/bytewright.h>

#ifndef BW_FREESTANDING
#include <bytewright/show.h>

#include "number.h"

enum { SHOWN_BYTES = 64, LONGEST_ESCAPE = 8 };

size_t bw_utf8_next(const char *text, size_t size, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t lead = (uint8_t)text[0];
    *character = lead;
    if (lead < 0x80)
        return 1;
    const size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead < 0xc0 || lead > 0xf4 || length > size)
        return 0;
    uint32_t value = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | ((uint8_t)text[i] & 0x3fU);
    }
    if (value < least[length] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 0;
    *character = value;
    return length;
}

bool bw_is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7f && character <= 0x9f) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xfeff ||
           character == 0xfffe || character == 0xffff;
}

/* Writes the first character of `text`, and returns how many bytes that took from it. */
static size_t escape(char **out, bw_str text, bool utf8) {
    uint32_t character;
    const size_t length = bw_utf8_next(text.data, utf8 ? text.size : 1, &character);
    if (length > 0 && !bw_is_control(character)) {
        memcpy(*out, text.data, length);
        *out += length;
        return length;
    }
    char *start = *out;
    if (character == '\n' || character == '\r' || character == '\t') {
        start[1] = (char)(character == '\n' ? 'n' : character == '\r' ? 'r' : 't');
        *out += 2;
    } else {
        *out = bw_format_hex(start, character, length > 1 ? 4 : 2);
        start[1] = length > 1 ? 'u' : 'x';
    }
    start[0] = '\\';
    return length > 0 ? length : 1;
}

static void show_escaped(bw_sink *sink, bw_str text, bool utf8, bool quoted) {
    size_t at = 0;
    while (at < text.size && bw_is_plain_ascii(text.data[at]))
        at++;
    bw_sink_write(sink, text.data, at);
    while (at < text.size) {
        char *out = bw_sink_reserve(sink);
        if (quoted && (text.data[at] == '"' || text.data[at] == '\\'))
            *out++ = '\\';
        at += escape(&out, (bw_str){text.data + at, text.size - at}, utf8);
        bw_sink_commit(sink, out);
    }
}

void bw_show_text(bw_sink *sink, bw_str text) {
    show_escaped(sink, text, true, false);
}

bw_excerpt bw_excerpt_of(bw_str text) {
    bw_excerpt excerpt = {{0}};
    char *out = excerpt.text;
    const char *last = excerpt.text + sizeof excerpt.text - sizeof "..." - LONGEST_ESCAPE;
    size_t at = 0;
    while (at < text.size && out < last)
        at += escape(&out, (bw_str){text.data + at, text.size - at}, true);
    if (at < text.size)
        memcpy(out, "...", sizeof "...");
    return excerpt;
}

void bw_show_path(bw_sink *sink, const bw_path *path, void (*write_key)(void *user, bw_value key),
                  void *user) {
    if (!path)
        return;
    bw_show_path(sink, path->parent, write_key, user);
    bw_sink_text(sink, path->parent ? "." : "");
    bw_sink_text(sink, path->field->id);
    if (path->index == BW_NONE)
        return;
    bw_sink_char(sink, '[');
    if (path->key && write_key) {
        bw_sink_text(sink, path->field->key);
        bw_sink_char(sink, '=');
        write_key(user, *path->key);
    } else {
        bw_sink_unsigned(sink, path->index);
    }
    bw_sink_char(sink, ']');
}

void bw_show_colour(bw_sink *sink, bw_colour colour, const bw_print_options *options) {
    if (!options->colour)
        return;
    bw_sink_write(sink, "\033[", 2);
    bw_sink_unsigned(sink, (uint64_t)colour);
    bw_sink_char(sink, 'm');
}

static uint64_t bits_of(const bw_shape *shape, uint64_t value) {
    return shape->size < sizeof value ? value & ((UINT64_C(1) << (8 * shape->size)) - 1) : value;
}

uint64_t bw_flag_bits(const bw_shape *shape, const void *member) {
    return bits_of(shape, bw_integer_get(shape, member));
}

const bw_label *bw_flag_take(const bw_shape *shape, uint64_t *bits) {
    for (size_t i = 0; *bits != 0 && i < shape->enumeration->count; i++) {
        const bw_label *label = &shape->enumeration->labels[i];
        const uint64_t mask = bits_of(shape, label->value);
        if (mask != 0 && (*bits & mask) == mask) {
            *bits &= ~mask;
            return label;
        }
    }
    return NULL;
}

void bw_show_flags(bw_sink *sink, const bw_shape *shape, const void *member,
                   const char *separator) {
    uint64_t bits = bw_flag_bits(shape, member);
    if (bits == 0)
        bw_sink_char(sink, '0');
    for (const bw_label *label; (label = bw_flag_take(shape, &bits)) != NULL;) {
        bw_sink_text(sink, label->id);
        if (bits != 0)
            bw_sink_text(sink, separator);
    }
    if (bits != 0)
        bw_sink_commit(sink, bw_format_hex(bw_sink_reserve(sink), bits, 1));
}

void bw_show_bytes(bw_sink *sink, bw_bytes bytes) {
    for (size_t i = 0; i < bytes.size; i++) {
        const uint8_t byte = bytes.data ? bytes.data[i] : 0;
        const char text[] = {BW_HEX_DIGITS[byte >> 4], BW_HEX_DIGITS[byte & 15], ' '};
        bw_sink_write(sink, text, i + 1 < bytes.size ? 3 : 2);
    }
}

static void show_byte_array(bw_sink *sink, bw_bytes bytes, const bw_print_options *options) {
    const bool uniform = bytes.size > 8 && bytes.size <= UINT16_MAX &&
                         (!bytes.data || memcmp(bytes.data, bytes.data + 1, bytes.size - 1) == 0);
    const size_t shown = uniform ? 1 : bytes.size > SHOWN_BYTES ? SHOWN_BYTES / 2 : bytes.size;
    bw_show_bytes(sink, (bw_bytes){bytes.data, shown});
    if (shown == bytes.size && shown > 0)
        return;
    bw_show_colour(sink, BW_COLOUR_REMARK, options);
    bw_sink_text(sink, uniform ? " (x" : shown > 0 ? " ... (" : "(");
    bw_sink_unsigned(sink, bytes.size);
    bw_sink_text(sink, uniform ? ")" : " bytes)");
    bw_show_colour(sink, BW_COLOUR_NONE, options);
}

static void show_string(bw_sink *sink, bw_value value, const bw_print_options *options) {
    const bw_decoder *decoder = &options->decoder;
    const char *encoding = value.shape->encoding ? value.shape->encoding : "UTF-8";
    const bw_str stored = *(const bw_str *)value.data;
    bw_str text;
    bw_show_colour(sink, BW_COLOUR_STRING, options);
    bw_sink_char(sink, '"');
    if (stored.data && decoder->decode && decoder->decode(decoder->user, encoding, stored, &text))
        show_escaped(sink, text, true, true);
    else if (stored.data)
        show_escaped(sink, stored, strcmp(encoding, "UTF-8") == 0, true);
    bw_sink_char(sink, '"');
    bw_show_colour(sink, BW_COLOUR_NONE, options);
}

static void show_number(bw_sink *sink, bw_value value, const bw_print_options *options) {
    const bw_shape *shape = value.shape;
    const bw_label *label = NULL;
    if (shape->enumeration && !shape->flags)
        label = bw_enum_find(shape->enumeration, bw_integer_get(shape, value.data));
    if (!label && !shape->flags) {
        bw_sink_commit(sink, bw_format_number(bw_sink_reserve(sink), shape, value.data));
        return;
    }
    bw_show_colour(sink, BW_COLOUR_LABEL, options);
    if (label)
        bw_sink_text(sink, label->id);
    else
        bw_show_flags(sink, shape, value.data, " | ");
    bw_show_colour(sink, BW_COLOUR_NONE, options);
}

void bw_show_scalar(bw_sink *sink, bw_value value, const bw_print_options *options) {
    switch (value.shape->kind) {
    case BW_KIND_STRING: show_string(sink, value, options); break;
    case BW_KIND_BYTES: show_byte_array(sink, *(const bw_bytes *)value.data, options); break;
    case BW_KIND_BOOL:
        bw_sink_text(sink, bw_integer_get(value.shape, value.data) ? "true" : "false");
        break;
    default: show_number(sink, value, options); break;
    }
}

#endif
