/* The built-in `process` routines and crc32. A custom routine NAME is a pair like these, called
 * NAME_decode and NAME_encode, with its arguments after `in`. Output comes from bw_alloc. */
#ifndef BYTEWRIGHT_PROCESS_H
#define BYTEWRIGHT_PROCESS_H

#include <bytewright/internal/writer.h>

/* Each of these undoes itself, given the same key or the opposite amount. */
bool bw_xor(bw_context *c, bw_bytes in, bw_bytes key, bw_bytes *out);
bool bw_xor_byte(bw_context *c, bw_bytes in, int64_t key, bw_bytes *out);
bool bw_rotate_left(bw_context *c, bw_bytes in, int64_t amount, bw_bytes *out);
bool bw_rotate_right(bw_context *c, bw_bytes in, int64_t amount, bw_bytes *out);

/* Puts `bytes` in the place of everything written since `start`. */
bool bw_replace(bw_writer *w, size_t start, bw_bytes bytes);

/* These need -lz. */
bool bw_zlib_decode(bw_context *c, bw_bytes in, bw_bytes *out);
bool bw_zlib_encode(bw_context *c, bw_bytes in, bw_bytes *out);

/* Gives a span the checksum of its bytes, which start at `bytes`. */
void bw_sum_span(bw_span *span, const uint8_t *bytes);

/* The checksum of the bytes that the spans touch. A byte that neighbours share counts once. */
uint32_t bw_crc32_of(const bw_span *const *spans, size_t count);

#endif
