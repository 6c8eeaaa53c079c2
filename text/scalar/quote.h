/* Single values as JSON or YAML spells them. */
#ifndef BYTEWRIGHT_TEXT_SCALAR_QUOTE_H
#define BYTEWRIGHT_TEXT_SCALAR_QUOTE_H

#include "print/number.h"

#include <bytewright/sink.h>
#include <bytewright/text.h>

/* Whether YAML 1.1 and 1.2 readers all take this, unquoted, for the same string. */
bool bw_is_plain_yaml(bw_str text);

/* UTF-8 in double quotes, in a form that is both JSON and YAML. */
void bw_quote(bw_sink *sink, bw_str text);

/* A label or id, which has nothing to escape, and in YAML seldom needs quotes. */
void bw_quote_name(bw_sink *sink, bw_syntax syntax, const char *name);

/* As bw_format_float, with two more bytes of room. */
char *bw_quote_float(char *out, bw_syntax syntax, const void *member, size_t size);

/* Needs the same room. Many readers of JSON hold every number as a double, and would round one
 * beyond 2^53 without a word, so that goes in quotes. */
static inline char *bw_quote_integer(char *out, bw_syntax syntax, bw_whole value) {
    const bool quoted = value.magnitude > UINT64_C(1) << 53 && syntax == BW_JSON;
    if (quoted)
        *out++ = '"';
    *out = '-';
    out = bw_format_unsigned(out + value.negative, value.magnitude);
    if (quoted)
        *out++ = '"';
    return out;
}

/* A resolved value that is not a struct, on one line. */
bw_status bw_quote_scalar(bw_text *text, bw_sink *sink, bw_syntax syntax, bw_value value,
                          bw_error *error);

#endif
