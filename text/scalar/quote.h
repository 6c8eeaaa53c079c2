/* Single values as JSON or YAML spells them. */
#ifndef BYTEWRIGHT_TEXT_SCALAR_QUOTE_H
#define BYTEWRIGHT_TEXT_SCALAR_QUOTE_H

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

/* A resolved value that is not a struct, on one line. */
bw_status bw_quote_scalar(bw_text *text, bw_sink *sink, bw_syntax syntax, bw_value value,
                          bw_error *error);

#endif
