/* Text in other encodings, for expressions. Only code that includes this header needs iconv. */
#ifndef BYTEWRIGHT_ICONV_H
#define BYTEWRIGHT_ICONV_H

#include <bytewright/internal/linkage.h>
#include <bytewright/reader.h>

/* Gives the text as UTF-8. */
BW_OPTIONAL bool bw_decode(bw_context *c, bw_bytes bytes, const char *encoding, bw_str *result);

#endif
