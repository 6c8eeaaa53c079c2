/* Strings between a file's charset and UTF-8. `text->encoding` overrides `encoding`. A result is
 * the input itself or lies in the bw_text, until the next conversion. */
#ifndef BYTEWRIGHT_TEXT_SCALAR_CHARSET_H
#define BYTEWRIGHT_TEXT_SCALAR_CHARSET_H

#include <bytewright/text.h>

/* Returns BW_ABSENT when the bytes are not text that bw_charset_encode turns back into them. */
bw_status bw_charset_decode(bw_text *text, const char *encoding, bw_str stored, bw_str *utf8,
                            bw_error *error);

/* The error for a character that the charset lacks names that character. */
bw_status bw_charset_encode(bw_text *text, const char *encoding, bw_str utf8, bw_str *stored,
                            bw_error *error);

#endif
