/* `process: zlib` and crc32. Only code that includes this header needs -lz. */
#ifndef BYTEWRIGHT_ZLIB_H
#define BYTEWRIGHT_ZLIB_H

#include <bytewright/internal/linkage.h>
#include <bytewright/internal/writer.h>

BW_OPTIONAL bool bw_zlib_decode(bw_context *c, bw_bytes in, bw_bytes *out);
BW_OPTIONAL bool bw_zlib_encode(bw_context *c, bw_bytes in, bw_bytes *out);

#endif
