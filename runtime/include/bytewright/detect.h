/* Decides which of several formats a file has. Link libbytewright-text.a. */
#ifndef BYTEWRIGHT_DETECT_H
#define BYTEWRIGHT_DETECT_H

#include <bytewright/descriptor.h>
#include <bytewright/trace.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum bw_fitness {
    BW_FIT_UNTRIED,
    BW_FIT_BROKEN,   /* the read failed */
    BW_FIT_REJECTED, /* it was read, but `-bw-detect` is false */
    BW_FIT_GOOD
} bw_fitness;

/* A format to try, and what came of it. Start one as `{&ID_format, &ID_trace}`. */
typedef struct bw_attempt {
    const bw_format *format;      /* one without `-bw-detect` is tried only if it is named */
    const bw_trace_reader *trace; /* without it, a cut file of this format cannot be known as one */

    bw_fitness fit;
    bw_error error; /* BROKEN */
    size_t unread;  /* otherwise: the bytes left at the end */

    /* The rest is private. */
    int64_t evidence;
    size_t breaches;
} bw_attempt;

typedef enum bw_verdict {
    BW_VERDICT_FOUND,     /* `best` is the format, and `root` the tree */
    BW_VERDICT_DAMAGED,   /* `best` is evidently the format, and its read failed */
    BW_VERDICT_AMBIGUOUS, /* several fit as well as `best`, with different meanings */
    BW_VERDICT_UNKNOWN,   /* none fits; `best`, if any, failed too and is as likely as another */
    BW_VERDICT_REFUSED    /* the named format is not it; `best`, if any, is */
} bw_verdict;

/* Start one as `{attempts, count}`. */
typedef struct bw_detection {
    bw_attempt *attempts;
    size_t count;
    bool named;  /* the user asked for the first format, and the others only test that */
    bool forced; /* the named format is right if it reads the file at all */

    bw_verdict verdict;
    bw_attempt *best;
    void *root;
    bool tied; /* other formats fit too, with the same meaning */
} bw_detection;

/* Reads the file in each format, and gives a verdict. `arena` has to be empty, and then owns the
 * tree, which points into `data`. It fails only for lack of memory. */
bw_status bw_detect(bw_detection *detection, const void *data, size_t size, bw_arena *arena,
                    bw_error *error);

#ifdef __cplusplus
}
#endif

#endif
