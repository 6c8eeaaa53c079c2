/* Decides which format a file has, by reading it with each and weighing the results. */
#ifndef TOOL_DETECT_H
#define TOOL_DETECT_H

#include "document.h"

typedef enum fit {
    FIT_UNTRIED,
    FIT_BROKEN,   /* the read failed */
    FIT_REJECTED, /* it was read, but `-bw-detect` is false */
    FIT_GOOD
} fit;

/* What came of reading the file in one format. */
typedef struct attempt {
    const bw_format *format;
    const bw_trace_reader *trace; /* NULL for the format that was asked for */
    fit fit;
    bw_error error; /* BROKEN */
    size_t unread;  /* otherwise: the bytes left at the end */

    /* Magic numbers and rules that hold in what was read, less the rules that do not. */
    int64_t evidence;
    size_t breaches;
} attempt;

typedef enum verdict {
    VERDICT_FOUND,     /* the document has its format and tree */
    VERDICT_DAMAGED,   /* `best` is evidently the format, and its read failed */
    VERDICT_AMBIGUOUS, /* several fit as well as `best`, with different meanings */
    VERDICT_UNKNOWN,   /* none fits; `best`, if any, is as likely as another */
    VERDICT_REFUSED    /* the format asked for is not it; `best`, if any, is */
} verdict;

typedef struct detection {
    attempt *attempts; /* the format asked for, if any, comes first; one with no format ends them */
    attempt *wanted, *best;
    verdict verdict;
} detection;

/* Reads the document's input in the format `wanted`, or with NULL in the one that fits. `force`
 * takes `wanted` on trust. It fails only for lack of memory. The caller frees `attempts`. */
outcome detect_format(detection *result, document *file, const bw_format *wanted, bool force);

/* The attempt whose partial tree is worth showing, or NULL. */
const attempt *detection_damage(const detection *result);

/* Says why no format was found. Returns OUTCOME_FAILED. */
outcome detection_report(const detection *result, const document *file);

#endif
