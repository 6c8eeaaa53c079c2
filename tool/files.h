/* Input and output by path, where `-` is a standard stream. */
#ifndef TOOL_FILES_H
#define TOOL_FILES_H

#include "command.h"

#include "os.h"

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

/* The same for a file that may not be there. It reports nothing, and leaves `input` empty. */
void input_peek(const char *path, input_bytes *input);

void input_release(input_bytes *input);

/* Where a command's result goes. A file is replaced only by a complete one. */
typedef struct output {
    FILE *stream;     /* between output_begin and output_close */
    const char *path; /* NULL for standard output */
    bool dry_run;     /* nothing is to be written there */
    os_output file;
} output;

/* Refuses a read-only file, and waits for any other run that is writing it. NULL and `-` are
 * standard output. main calls it before the command reads anything, and closes it in the end. */
outcome output_claim(output *out, const char *path);

outcome output_begin(output *out);

/* If `so_far` is OUTCOME_OK, syncs the output and puts it in place; if not, leaves the old file.
 * Reports an error on the stream in either case, so after a library's BW_ERROR_IO pass
 * OUTCOME_FAILED and print nothing. */
outcome output_close(output *out, outcome so_far);

const char *output_name(const output *out);

/* Whether the output is this file, under any name. */
bool is_output(const output *out, const char *path);

/* As output_close, for what was printed on standard output directly. */
outcome flush_standard_output(outcome so_far);

/* The outcome of a call that can fail only for lack of memory, which this reports, or on its
 * stream, which output_close or main reports. */
outcome outcome_of_printing(bw_status status);

/* Where to say what a command did: standard output, unless the result goes there. */
FILE *summary_stream(const output *out);

/* Whether a stream is a terminal that wants colour. */
bool wants_colour(FILE *stream);

#endif
