/* A slow reader that says where each field lies, and keeps what it decoded before an error.
 * `bytewright-gen --trace` writes it to ID_trace.c as `const bw_trace_reader ID_trace`. */
#ifndef BYTEWRIGHT_TRACE_H
#define BYTEWRIGHT_TRACE_H

#include <bytewright/bytewright.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One number, string or byte array that was read whole. */
typedef struct bw_trace_event {
    const char *path; /* valid during the call; a list's terminator has the index of its count */
    size_t offset;    /* from the start of the file */
    size_t size;      /* with padding and terminator; bit fields give the bytes that they touch */
    bool processed;   /* it lies in the output of a `process`, and `offset` is that field's */
} bw_trace_event;

typedef struct bw_tracer {
    void (*visit)(void *user, const bw_trace_event *event); /* may be NULL */
    void *user;
    bool views; /* also read positioned instances, skipping those that fail */

    /* If not NULL, a failure puts its whole path here, for bw_print_options: the error's own may be
     * cut. The arena owns it. It is NULL when there is no memory for it. */
    const char **stop;
} bw_tracer;

/* As ID_read, but `*root` is set on failure too (unless memory ran out at once). The tree then
 * holds everything before the error's path; what follows is zeroed, and lists end at the item
 * that failed. */
typedef struct bw_trace_reader {
    bw_status (*read)(void **root, const void *data, size_t size, const bw_tracer *tracer,
                      bw_arena *arena, bw_error *error);
} bw_trace_reader;

#ifdef __cplusplus
}
#endif

#endif
