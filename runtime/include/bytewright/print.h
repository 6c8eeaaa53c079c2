/* The pretty-printer behind ID_print and `bytewright dump`. It needs only libc. */
#ifndef BYTEWRIGHT_PRINT_H
#define BYTEWRIGHT_PRINT_H

#include <bytewright/descriptor.h>

#ifndef BW_FREESTANDING
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Reports long work: `visit` gets the number of bytes written or read so far, about every 64 KiB.
 */
typedef struct bw_progress {
    void (*visit)(void *user, uint64_t bytes); /* may be NULL */
    void *user;
} bw_progress;

/* Turns a string into UTF-8 that stays valid until the next call, or returns false. */
typedef struct bw_decoder {
    bool (*decode)(void *user, const char *encoding, bw_str stored, bw_str *text);
    void *user;
} bw_decoder;

/* Start from `{0}`. */
typedef struct bw_print_options {
    bool colour;        /* use ANSI escape sequences */
    bw_decoder decoder; /* without one, text that is not ASCII or UTF-8 is shown as \xNN */

    /* The arena of the tree. With it, instances and `to-string` are shown too. What they read is
     * kept in the tree, which is why no other arena will do. */
    bw_arena *arena;

    /* The size of the file that was read, if known. Offsets can fan out without end, so no further
     * instance is opened once instances have printed 16 MiB plus 256 times this. */
    size_t input_size;

    /* For the tree of a failed trace read: its `stop` path, relative to the value printed.
     * Printing ends where that field would start, and leaves instances out. */
    const char *stop;

    bw_progress progress;
} bw_print_options;

/* Prints a struct, a field a line. `options` may be NULL. The stream is flushed and stays open.
 * Returns BW_OK, BW_ERROR_IO or BW_ERROR_MEMORY; an instance that fails is shown with its error. */
bw_status bw_print(const bw_type *type, void *value, FILE *stream, const bw_print_options *options);

/* As bw_print, for any part of a tree, under the heading `name`: one value, or with `repeated` the
 * items of a list. A single value with NULL data is shown as absent. */
bw_status bw_print_part(const char *name, const bw_shape *shape, bw_items items, bool repeated,
                        FILE *stream, const bw_print_options *options);

#ifdef __cplusplus
}
#endif

#endif
#endif
