/* The slow paths of a sink: allocating, growing, flushing and failing. */
#include <bytewright/bytewright.h>

#ifndef BW_FREESTANDING
#include <bytewright/sink.h>

#include "number.h"

#include <errno.h>
#include <stdlib.h>

enum { STREAM_BUFFER = 64 * 1024, FIRST_MEMORY_BUFFER = 4 * BW_SINK_RESERVE };

static size_t buffered(const bw_sink *sink) {
    return sink->start && sink->status == BW_OK ? (size_t)(sink->next - sink->start) : 0;
}

void bw_sink_fail(bw_sink *sink, bw_status status) {
    if (sink->status == BW_OK) {
        sink->system_error = errno;
        sink->status = status;
    }
    sink->next = sink->discard;
    sink->end = sink->discard + sizeof sink->discard;
}

static void flush(bw_sink *sink) {
    const size_t size = buffered(sink);
    sink->next = sink->start;
    sink->flushed += size;
    if (size > 0 && fwrite(sink->start, 1, size, sink->stream) != size)
        bw_sink_fail(sink, BW_ERROR_IO);
    else if (sink->progress.visit)
        sink->progress.visit(sink->progress.user, sink->flushed);
}

static void grow_sink(bw_sink *sink) {
    const size_t size = buffered(sink);
    const size_t capacity = sink->stream ? STREAM_BUFFER : 2 * size + FIRST_MEMORY_BUFFER;
    char *start = size < SIZE_MAX / 4 ? realloc(sink->start, capacity) : NULL;
    if (!start) {
        bw_sink_fail(sink, BW_ERROR_MEMORY);
        return;
    }
    sink->start = start;
    sink->next = start + size;
    sink->end = start + capacity;
}

void bw_sink_make_room(bw_sink *sink) {
    if (sink->status != BW_OK)
        bw_sink_fail(sink, sink->status);
    else if (sink->stream && sink->start)
        flush(sink);
    else
        grow_sink(sink);
}

static size_t at_most(size_t size, size_t limit) {
    return size < limit ? size : limit;
}

void bw_sink_write_long(bw_sink *sink, const char *data, size_t size) {
    while (size > 0 && sink->status == BW_OK) {
        char *out = bw_sink_reserve(sink);
        const size_t part = at_most(size, (size_t)(sink->end - out));
        memcpy(out, data, part);
        sink->next += part;
        data += part;
        size -= part;
    }
}

void bw_sink_hex(bw_sink *sink, bw_bytes bytes) {
    bw_sink_write(sink, "0x", 2);
    for (size_t done = 0; done < bytes.size;) {
        char *out = bw_sink_reserve(sink);
        for (const size_t end = at_most(bytes.size, done + BW_SINK_RESERVE / 2); done < end;
             done++) {
            const uint8_t byte = bytes.data ? bytes.data[done] : 0;
            *out++ = BW_HEX_DIGITS[byte >> 4];
            *out++ = BW_HEX_DIGITS[byte & 15];
        }
        sink->next = out;
    }
}

uint64_t bw_sink_size(const bw_sink *sink) {
    return sink->flushed + buffered(sink);
}

bw_str bw_sink_contents(bw_sink *sink) {
    *bw_sink_reserve(sink) = '\0';
    return (bw_str){sink->status == BW_OK ? sink->start : "", buffered(sink)};
}

void bw_sink_clear(bw_sink *sink) {
    if (sink->status != BW_OK)
        (void)bw_sink_close(sink, NULL);
    sink->status = BW_OK;
    sink->next = sink->start;
}

bw_status bw_sink_status(const bw_sink *sink, bw_error *error) {
    if (sink->status == BW_ERROR_IO)
        return bw_error_set(error, BW_ERROR_IO, "cannot write: %s", strerror(sink->system_error));
    if (sink->status != BW_OK)
        return bw_error_set(error, sink->status, "out of memory");
    return BW_OK;
}

bw_status bw_sink_close(bw_sink *sink, bw_error *error) {
    if (sink->stream && sink->status == BW_OK)
        flush(sink);
    if (sink->stream && sink->status == BW_OK && fflush(sink->stream) != 0)
        bw_sink_fail(sink, BW_ERROR_IO);
    free(sink->start);
    sink->start = sink->next = sink->end = NULL;
    return bw_sink_status(sink, error);
}

#endif
