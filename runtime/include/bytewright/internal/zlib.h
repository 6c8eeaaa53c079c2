/* `process` with zlib, deflate or gzip. Only code that includes this header needs -lz. */
#ifndef BYTEWRIGHT_ZLIB_H
#define BYTEWRIGHT_ZLIB_H

#include <bytewright/internal/linkage.h>
#include <bytewright/internal/writer.h>

typedef enum bw_wrapping { BW_ZLIB, BW_RAW_DEFLATE, BW_GZIP } bw_wrapping;

/* Bytes after the end of the compressed data are ignored, and kept with the packed form. */
BW_OPTIONAL bool bw_inflate(bw_context *c, bw_bytes in, bw_wrapping wrapping, bw_bytes *out);
BW_OPTIONAL bool bw_deflate(bw_context *c, bw_bytes in, bw_wrapping wrapping, bw_bytes *out);

/* Takes from the stream just the compressed data that comes next, and gives that in `packed`. */
BW_OPTIONAL bool bw_inflate_next(bw_context *c, bw_io *io, bw_wrapping wrapping, bw_bytes *packed,
                                 bw_bytes *out);

#endif
