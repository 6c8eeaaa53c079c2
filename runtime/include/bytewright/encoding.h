/* Converts between UTF-8 and the encodings that files hold their text in. Only code that includes
 * this header needs iconv, which is `-liconv` on macOS and Windows.
 *
 * Results lie in the arena, with a NUL after them. A failure leaves the result as it was. */
#ifndef BYTEWRIGHT_ENCODING_H
#define BYTEWRIGHT_ENCODING_H

#include <bytewright/bytewright.h>
#include <bytewright/internal/linkage.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef BW_FREESTANDING

/* Fails with BW_ERROR_TEXT unless the text would read back exactly. */
BW_OPTIONAL bw_status bw_from_utf8(bw_str *stored, bw_str utf8, const char *encoding,
                                   bw_arena *arena, bw_error *error);

/* Fails with BW_ERROR_TEXT at bytes that are not text in that encoding. */
BW_OPTIONAL bw_status bw_to_utf8(bw_str *utf8, bw_str stored, const char *encoding, bw_arena *arena,
                                 bw_error *error);

#endif

#ifdef __cplusplus
}
#endif

#endif
