/* Input and output by path, where `-` is a standard stream. */
#ifndef TOOL_FILES_H
#define TOOL_FILES_H

#include "command.h"

#include <stdio.h>

bool is_standard_stream(const char *path);

/* What messages call an input. */
const char *input_name(const char *path);

/* Opens an input to be streamed, and makes it the measure of progress. */
outcome input_open(const char *path, FILE **stream);
void input_close(FILE *stream);

/* A whole input in memory. */
typedef struct input_bytes {
    const uint8_t *data;
    size_t size;
    bool mapped;
} input_bytes;

outcome input_read(const char *path, input_bytes *input);
void input_release(input_bytes *input);

/* An output that takes its target's place only when it is complete. */
typedef struct output {
    FILE *stream;
    bool skimmed; /* set it if the reader may well stop early; a closed pipe then gets no message */

    /* The rest is private. */
    const char *name;
    char *target, *temporary;
} output;

/* Opens a temporary file beside the file that `path` leads to, with that file's mode. NULL and `-`
 * are standard output, which like devices and pipes is written directly. One at a time. */
outcome output_open(output *out, const char *path);

/* If `so_far` is OUTCOME_OK, syncs the output and puts it in place; if not, leaves the old file.
 * Reports an error on the stream in either case, so after a library's BW_ERROR_IO pass
 * OUTCOME_FAILED and print nothing. */
outcome output_close(output *out, outcome so_far);

/* As output_close, for what was printed on standard output directly. */
outcome flush_standard_output(outcome so_far);

/* The outcome of a call that can fail only for lack of memory, which this reports, or on its
 * stream, which output_close or main reports. */
outcome outcome_of_printing(bw_status status);

/* Removes the temporary file of the open output, if any. Safe in a signal handler. */
void output_abandon(void);

/* Writes a whole binary file in that way, but never to a terminal. */
outcome output_bytes(const char *path, bw_bytes bytes);

/* Whether a stream is a terminal that wants colour. */
bool wants_colour(FILE *stream);

#endif
