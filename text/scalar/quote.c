/* Spells scalars so that other programs' JSON and YAML readers get the same values. */
#include "quote.h"

#include "../common/lookup.h"
#include "../document/keys.h"
#include "charset.h"
#include "print/number.h"

#include <bytewright/show.h>

bool bw_is_plain_yaml(bw_str text) {
    static const char *const keywords[] = {"true", "false", "yes", "no",  "y",
                                           "n",    "on",    "off", "null"};
    for (size_t i = 0; i < text.size; i++) {
        const char character = text.data[i];
        if (!(character >= 'a' && character <= 'z') && character != '_' &&
            !(i > 0 && character >= '0' && character <= '9'))
            return false;
    }
    for (size_t i = 0; text.size <= 5 && i < sizeof keywords / sizeof *keywords; i++)
        if (bw_name_is(text, keywords[i]))
            return false;
    return text.size > 0;
}

static char *put_escape(char *out, uint32_t character) {
    static const char named[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    const char *found = character < 0x80 ? memchr(named, (int)character, sizeof named - 1) : NULL;
    char *end = found ? out + 2 : bw_format_hex(out, character, 4);
    out[0] = '\\';
    out[1] = (char)(found ? letters[found - named] : 'u');
    return end;
}

void bw_quote(bw_sink *sink, bw_str text) {
    size_t copied = 0;
    bw_sink_char(sink, '"');
    for (size_t at = 0; at < text.size;) {
        if (bw_is_plain_ascii(text.data[at])) {
            at++;
            continue;
        }
        uint32_t character = 0;
        const size_t length = bw_utf8_next(text.data + at, text.size - at, &character);
        const size_t next = at + (length > 0 ? length : 1);
        if (length <= 1 || bw_is_control(character)) {
            bw_sink_write(sink, text.data + copied, at - copied);
            bw_sink_commit(sink, put_escape(bw_sink_reserve(sink), character));
            copied = next;
        }
        at = next;
    }
    bw_sink_write(sink, text.data + copied, text.size - copied);
    bw_sink_char(sink, '"');
}

void bw_quote_name(bw_sink *sink, bw_syntax syntax, const char *name) {
    const bw_str text = bw_str_from(name);
    const bool quoted = syntax == BW_JSON || !bw_is_plain_yaml(text);
    if (quoted)
        bw_sink_char(sink, '"');
    bw_sink_write(sink, text.data, text.size);
    if (quoted)
        bw_sink_char(sink, '"');
}

char *bw_quote_float(char *out, bw_syntax syntax, const void *member, size_t size) {
    char *end = bw_format_float(out, member, size);
    char *first = out + (*out == '-');
    if (*first > '9') { /* inf or nan */
        memmove(out + 1, out, (size_t)(end - out));
        *out = end[1] = '"';
        return end + 2;
    }
    /* YAML 1.1 takes `1e+30` for a string. */
    if (syntax == BW_YAML && end - first > 1 && first[1] == 'e') {
        memmove(first + 3, first + 1, (size_t)(end - first - 1));
        first[1] = '.';
        first[2] = '0';
        return end + 2;
    }
    return end;
}

static void put_hex(bw_sink *sink, bw_bytes bytes) {
    bw_sink_char(sink, '"');
    bw_sink_hex(sink, bytes);
    bw_sink_char(sink, '"');
}

static bw_status put_string(bw_text *text, bw_sink *sink, bw_syntax syntax, bw_value value,
                            bw_error *error) {
    const bw_str stored = *(const bw_str *)value.data;
    bw_str utf8;
    const bw_status status = bw_charset_decode(text, value.shape->encoding, stored, &utf8, error);
    if (status == BW_OK)
        bw_quote(sink, utf8);
    if (status != BW_ABSENT)
        return status;
    bw_sink_char(sink, '{');
    bw_quote_name(sink, syntax, BW_BYTES_KEY);
    bw_sink_text(sink, ": ");
    put_hex(sink, bw_bytes_from(stored.data, stored.size));
    bw_sink_char(sink, '}');
    return BW_OK;
}

static void put_flags(bw_sink *sink, bw_syntax syntax, bw_value value) {
    uint64_t bits = bw_flag_bits(value.shape, value.data);
    bw_sink_char(sink, '[');
    for (const bw_label *label; (label = bw_flag_take(value.shape, &bits)) != NULL;) {
        bw_quote_name(sink, syntax, label->id);
        bw_sink_text(sink, bits != 0 ? ", " : "");
    }
    if (bits != 0)
        bw_sink_commit(sink,
                       bw_quote_integer(bw_sink_reserve(sink), syntax, (bw_whole){false, bits}));
    bw_sink_char(sink, ']');
}

static void put_integer(bw_text *text, bw_sink *sink, bw_syntax syntax, bw_value value) {
    const bw_shape *shape = value.shape;
    const bw_label *label = NULL;
    if (shape->enumeration && !shape->flags)
        label = bw_label_of(text, shape->enumeration, bw_integer_get(shape, value.data));
    if (label)
        bw_quote_name(sink, syntax, label->id);
    else if (shape->flags)
        put_flags(sink, syntax, value);
    else
        bw_sink_commit(sink, bw_quote_integer(bw_sink_reserve(sink), syntax, bw_whole_of(value)));
}

bw_status bw_quote_scalar(bw_text *text, bw_sink *sink, bw_syntax syntax, bw_value value,
                          bw_error *error) {
    switch (value.shape->kind) {
    case BW_KIND_STRING: return put_string(text, sink, syntax, value, error);
    case BW_KIND_BYTES: put_hex(sink, *(const bw_bytes *)value.data); break;
    case BW_KIND_BOOL:
        bw_sink_text(sink, bw_integer_get(value.shape, value.data) ? "true" : "false");
        break;
    case BW_KIND_FLOAT:
        bw_sink_commit(
            sink, bw_quote_float(bw_sink_reserve(sink), syntax, value.data, value.shape->size));
        break;
    default: put_integer(text, sink, syntax, value); break;
    }
    return BW_OK;
}
