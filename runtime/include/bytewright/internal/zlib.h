/* `process: zlib` and crc32. Only code that includes this header needs -lz. */
#ifndef BYTEWRIGHT_ZLIB_H
#define BYTEWRIGHT_ZLIB_H

#include <bytewright/internal/linkage.h>
#include <bytewright/internal/writer.h>

BW_OPTIONAL bool bw_zlib_decode(bw_context *c, bw_bytes in, bw_bytes *out);
BW_OPTIONAL bool bw_zlib_encode(bw_context *c, bw_bytes in, bw_bytes *out);

/* Gives a span the checksum of its bytes, which start at `bytes`. */
BW_OPTIONAL void bw_sum_span(bw_span *span, const uint8_t *bytes);

/* The checksum of the bytes that the spans touch. A byte that neighbours share counts once. */
BW_OPTIONAL uint32_t bw_crc32_of(const bw_span *const *spans, size_t count);

#endif
