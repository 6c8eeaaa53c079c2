/* Readers and writers made by hand, which generated code is measured against. They assume a
 * little-endian machine and the current version of each format, and say only whether they failed.
 */
#ifndef BENCH_BASELINE_H
#define BENCH_BASELINE_H

#include <bytewright/descriptor.h>

#include <stdio.h>
#include <string.h>

/* A model starts as `model_size` zero bytes. It points into the input, and keeps its memory, the
 * output included, from one call to the next and until the program ends. */
typedef struct baseline {
    const bw_format *format;
    size_t model_size;
    bool (*read)(void *model, const uint8_t *data, size_t size);
    bool (*write)(void *model, bw_bytes *out);

    /* One fread for each field. May be NULL. */
    bool (*read_stream)(void *model, FILE *stream);

    /* Whether the model holds the values of a tree that generated code read. */
    bool (*agrees)(const void *model, const void *tree);
} baseline;

extern const baseline monster_baseline, oni_baseline;

static inline bool same_bytes(const void *a, size_t a_size, const void *b, size_t b_size) {
    return a_size == b_size && (a_size == 0 || memcmp(a, b, a_size) == 0);
}

#endif
