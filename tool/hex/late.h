/* The fields that a trace reads after one that lies further on, kept until their turn comes. */
#ifndef TOOL_HEX_LATE_H
#define TOOL_HEX_LATE_H

#include <bytewright/sink.h>
#include <bytewright/trace.h>

enum { LONGEST_TRACE_PATH = 4095 };

/* Start one as `{0}`, add all the fields, and then take them. */
typedef struct late_fields {
    bool exhausted;

    /* The rest is private. */
    bw_sink entries, runs;
    size_t last_offset, run_count;
    bool taking;
    char path[LONGEST_TRACE_PATH + 1]; /* of the last one that was added or taken */
} late_fields;

void late_add(late_fields *all, const bw_trace_event *event);

/* Takes the first field in file order, if it starts before `offset`. Its path lasts until the next
 * call. */
bool late_take(late_fields *all, size_t offset, bw_trace_event *event);

void late_free(late_fields *all);

#endif
