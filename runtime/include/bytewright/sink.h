/* Buffered output to a stream or to memory. A failure is remembered and reported at the end, so
 * callers need not check each write. */
#ifndef BYTEWRIGHT_SINK_H
#define BYTEWRIGHT_SINK_H

#include <bytewright/print.h>

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most that bw_sink_reserve can be asked for. */
enum { BW_SINK_RESERVE = 256 };

/* `bw_sink sink = {.stream = stream}` writes to a stream, and `{0}` collects in memory. It must not
 * be moved once written to. End it with bw_sink_close. */
typedef struct bw_sink {
    FILE *stream;
    bw_progress progress;
    bw_status status; /* of the first failure; a long loop should stop on it */

    /* The rest is private. */
    int system_error;
    char *start, *next, *end;
    uint64_t flushed;
    char discard[BW_SINK_RESERVE]; /* takes the writes that follow a failure */
} bw_sink;

/* The slow paths of the inline functions below. */
void bw_sink_make_room(bw_sink *sink);
void bw_sink_write_long(bw_sink *sink, const char *data, size_t size);

/* Room for BW_SINK_RESERVE bytes. Never NULL. Pass the end of what was put there to commit. */
BW_INLINE char *bw_sink_reserve(bw_sink *sink) {
    if ((uintptr_t)sink->end - (uintptr_t)sink->next < BW_SINK_RESERVE)
        bw_sink_make_room(sink);
    return sink->next;
}

BW_INLINE void bw_sink_commit(bw_sink *sink, char *end) {
    sink->next = end;
}

BW_INLINE void bw_sink_write(bw_sink *sink, const char *data, size_t size) {
    if (size > BW_SINK_RESERVE) {
        bw_sink_write_long(sink, data, size);
    } else if (size > 0) {
        memcpy(bw_sink_reserve(sink), data, size);
        sink->next += size;
    }
}

BW_INLINE void bw_sink_char(bw_sink *sink, char character) {
    *bw_sink_reserve(sink) = character;
    sink->next++;
}

BW_INLINE void bw_sink_text(bw_sink *sink, const char *text) {
    bw_sink_write(sink, text, strlen(text));
}

/* Filling a fixed size is quicker than filling just what is needed. */
BW_INLINE void bw_sink_spaces(bw_sink *sink, size_t count) {
    enum { STEP = 32 };
    for (size_t part; count > 0; count -= part) {
        part = count < STEP ? count : (size_t)STEP;
        memset(bw_sink_reserve(sink), ' ', STEP);
        sink->next += part;
    }
}

/* Writes up to 20 digits and no NUL, and returns their end. */
char *bw_format_unsigned(char *out, uint64_t value);

BW_INLINE void bw_sink_unsigned(bw_sink *sink, uint64_t value) {
    bw_sink_commit(sink, bw_format_unsigned(bw_sink_reserve(sink), value));
}

/* `0x` and two lower-case digits a byte. */
void bw_sink_hex(bw_sink *sink, bw_bytes bytes);

/* Writes nothing more, and reports this status unless there is an earlier failure. */
void bw_sink_fail(bw_sink *sink, bw_status status);

/* How many bytes have been written. */
uint64_t bw_sink_size(const bw_sink *sink);

/* What a memory sink holds, with a NUL after it, until the next write. Empty after a failure. */
bw_str bw_sink_contents(bw_sink *sink);

/* Empties a memory sink and forgets its failure, keeping its memory. */
void bw_sink_clear(bw_sink *sink);

/* Returns the status so far, and describes a failure in `error`. */
bw_status bw_sink_status(const bw_sink *sink, bw_error *error);

/* Flushes the stream, which stays open, frees the buffer and returns bw_sink_status. */
bw_status bw_sink_close(bw_sink *sink, bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
