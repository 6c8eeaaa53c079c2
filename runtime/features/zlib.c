/* `process` with zlib, deflate or gzip. Only schemas that use one link this file, and so zlib. */
#include "../core/arena.h"

#include <bytewright/internal/zlib.h>

#define ZLIB_CONST
#include <limits.h>
#include <stdlib.h>
#include <zlib.h>

enum { ZLIB_FIRST_ROOM = 16 << 10, ZLIB_MEMORY_LEVEL = 8 };

static const struct {
    const char *name;
    int window_bits;
} zlib_forms[] = {[BW_ZLIB] = {"zlib", MAX_WBITS},
                  [BW_RAW_DEFLATE] = {"deflate", -MAX_WBITS},
                  [BW_GZIP] = {"gzip", MAX_WBITS + 16}};

static bool zlib_failed(bw_context *c, bw_wrapping wrapping, int status, const char *detail) {
    const char *name = zlib_forms[wrapping].name;
    if (status == Z_MEM_ERROR)
        return bw_fail(c, BW_ERROR_MEMORY, "out of memory");
    if (status == Z_BUF_ERROR)
        return bw_fail(c, BW_ERROR_TRUNCATED, "the %s data ends early", name);
    return bw_fail(c, BW_ERROR_INVALID, "is not %s data: %s", name,
                   detail ? detail : zError(status));
}

/* The output grows outside the arena, which would keep each copy that it outgrew. It stops one byte
 * past what the arena has room for. */
static int zlib_fill(z_stream *stream, bool members, size_t most, bw_list *plain) {
    int status = Z_OK;
    while (status == Z_OK && plain->count <= most) {
        if (plain->count == plain->capacity) {
            const size_t step = plain->count ? plain->count : ZLIB_FIRST_ROOM;
            plain->capacity += step <= most - plain->count ? step : most - plain->count + 1;
            void *larger = realloc(plain->items, plain->capacity);
            if (!larger)
                return Z_MEM_ERROR;
            plain->items = larger;
        }
        stream->next_out = (Bytef *)plain->items + plain->count;
        stream->avail_out = (uInt)(plain->capacity - plain->count);
        status = inflate(stream, Z_NO_FLUSH);
        plain->count = plain->capacity - stream->avail_out;
        if (status == Z_STREAM_END && members && stream->avail_in >= 2 &&
            memcmp(stream->next_in, "\x1f\x8b", 2) == 0)
            status = inflateReset(stream);
    }
    return status;
}

/* Cuts `in` down to the compressed data. With `members`, gzip streams that follow are joined. */
static bool zlib_unpack(bw_context *c, bw_bytes *in, bw_wrapping wrapping, bool members,
                        bw_bytes *out) {
    z_stream stream = {.next_in = in->data,
                       .avail_in = in->size < UINT_MAX ? (uInt)in->size : UINT_MAX};
    const size_t cap = bw_arena_cap(c->arena), held = c->arena->held - bw_at_hand(c->arena);
    const size_t room = cap > held ? cap - held : 0;
    bw_list plain = {0};
    int status = inflateInit2(&stream, zlib_forms[wrapping].window_bits);
    if (status == Z_OK)
        status = zlib_fill(&stream, members, room < BW_MAX_INPUT ? room : BW_MAX_INPUT - 1, &plain);
    uint8_t *kept = NULL;
    if (plain.count >= BW_MAX_INPUT)
        (void)bw_fail(c, BW_ERROR_LIMIT, "unpacks to more than the limit of 4 GiB");
    else if (status == Z_STREAM_END || plain.count > room)
        kept = bw_alloc(c, plain.count);
    else
        (void)zlib_failed(c, wrapping, status, stream.msg);
    if (kept) {
        bw_copy(kept, plain.items, plain.count);
        in->size = (size_t)(stream.next_in - in->data);
        *out = (bw_bytes){kept, plain.count};
    }
    (void)inflateEnd(&stream);
    free(plain.items);
    return kept != NULL;
}

bool bw_inflate(bw_context *c, bw_bytes in, bw_wrapping wrapping, bw_bytes *out) {
    return zlib_unpack(c, &in, wrapping, wrapping == BW_GZIP, out);
}

bool bw_inflate_next(bw_context *c, bw_io *io, bw_wrapping wrapping, bw_bytes *packed,
                     bw_bytes *out) {
    *packed = bw_rest(io);
    if (!zlib_unpack(c, packed, wrapping, false, out)) {
        c->starved = io->open;
        return false;
    }
    io->position += packed->size;
    return true;
}

bool bw_deflate(bw_context *c, bw_bytes in, bw_wrapping wrapping, bw_bytes *out) {
    z_stream stream = {.next_in = in.data, .avail_in = (uInt)in.size};
    int status =
        deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, zlib_forms[wrapping].window_bits,
                     ZLIB_MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    if (status != Z_OK)
        return zlib_failed(c, wrapping, status, NULL);
    const uLong bound = deflateBound(&stream, stream.avail_in);
    stream.avail_out = bound < UINT_MAX ? (uInt)bound : UINT_MAX;
    uint8_t *packed = stream.next_out = bw_alloc(c, stream.avail_out);
    status = packed ? deflate(&stream, Z_FINISH) : Z_OK;
    *out = (bw_bytes){packed, stream.total_out};
    (void)deflateEnd(&stream);
    return packed && (status == Z_STREAM_END ||
                      bw_fail(c, BW_ERROR_LIMIT, "packs to more than the limit of 4 GiB"));
}
