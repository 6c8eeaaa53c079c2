/* `process: zlib` and crc32. Only schemas that use them link this file, and so zlib. */
#include <bytewright/internal/zlib.h>

#define ZLIB_CONST
#include <limits.h>
#include <zlib.h>

static bool zlib_failed(bw_context *c, int status, const char *detail) {
    if (status == Z_MEM_ERROR)
        return bw_fail(c, BW_ERROR_MEMORY, "out of memory");
    if (status == Z_BUF_ERROR)
        return bw_fail(c, BW_ERROR_TRUNCATED, "the zlib data ends early");
    return bw_fail(c, BW_ERROR_INVALID, "is not zlib data: %s", detail ? detail : zError(status));
}

/* Bytes after the end of the zlib stream are ignored, and kept with the packed form. */
bool bw_zlib_decode(bw_context *c, bw_bytes in, bw_bytes *out) {
    if (in.size > UINT_MAX)
        return bw_fail(c, BW_ERROR_LIMIT, "the zlib data is larger than the limit of 4 GiB");
    z_stream stream = {.next_in = in.data, .avail_in = (uInt)in.size};
    int status = inflateInit(&stream);
    if (status != Z_OK)
        return zlib_failed(c, status, stream.msg);
    bw_list plain = {.items = bw_alloc_items(c, in.size + 1, 4), .capacity = (in.size + 1) * 4};
    bool has_room = plain.items != NULL;
    while (has_room && status == Z_OK) {
        const size_t room = plain.capacity - plain.count;
        stream.next_out = (Bytef *)plain.items + plain.count;
        stream.avail_out = room < UINT_MAX ? (uInt)room : UINT_MAX;
        status = inflate(&stream, Z_NO_FLUSH);
        plain.count = (size_t)(stream.next_out - (Bytef *)plain.items);
        if (plain.count >= BW_MAX_INPUT)
            has_room = bw_fail(c, BW_ERROR_LIMIT, "unpacks to more than the limit of 4 GiB");
        else if (status == Z_OK && plain.count == plain.capacity)
            has_room = bw_grow(c, &plain, 1);
    }
    const bool done = has_room && (status == Z_STREAM_END || zlib_failed(c, status, stream.msg));
    (void)inflateEnd(&stream);
    *out = (bw_bytes){plain.items, plain.count};
    return done;
}

bool bw_zlib_encode(bw_context *c, bw_bytes in, bw_bytes *out) {
    uLongf size = compressBound((uLong)in.size);
    uint8_t *packed = bw_alloc(c, size);
    if (!packed)
        return false;
    const int status = compress(packed, &size, in.data, (uLong)in.size);
    *out = (bw_bytes){packed, size};
    return status == Z_OK || zlib_failed(c, status, NULL);
}

void bw_sum_span(bw_span *span, const uint8_t *bytes) {
    span->crc = (uint32_t)crc32_z(0, bytes, span->size);
    span->shared = span->shares ? bytes[-1] : 0;
}

static uLong join(uLong crc, bw_span next) {
    /* z_off_t may have only 31 bits, so a long span is passed in parts. */
    for (; next.size > INT32_MAX; next.size -= INT32_MAX)
        crc = crc32_combine(crc, 0, INT32_MAX);
    return crc ? crc32_combine(crc, next.crc, (z_off_t)next.size) : next.crc;
}

uint32_t bw_crc32_of(const bw_span *const *spans, size_t count) {
    uLong crc = 0;
    size_t open_at = 0; /* where the last span ended, if that was within a byte */
    for (size_t i = 0; i < count; i++) {
        const bw_span *span = spans[i];
        if (span->shares && span->offset != open_at)
            crc = crc32(crc, &span->shared, 1);
        if (span->shares || span->size > 0)
            open_at = span->open ? span->offset + span->size : 0;
        crc = join(crc, *span);
    }
    return (uint32_t)crc;
}
