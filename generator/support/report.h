/* Errors and notes that point into a source file. */
#ifndef GENERATOR_REPORT_H
#define GENERATOR_REPORT_H

#include "support/pool.h"

#include <stdint.h>
#include <stdio.h>

typedef struct source {
    const char *path;
    const char *text;
    size_t size;
} source;

typedef struct location {
    const source *file;
    uint32_t line, column; /* from 1; the column counts characters */
} location;

typedef struct reporter {
    pool *memory;
    FILE *stream;
    size_t error_count;
} reporter;

/* Prints `file:line:col: error: ...`, the source line and a caret. */
void report_error(reporter *report, location where, const char *format, ...) PRINTF_LIKE(3, 4);

/* The same, as a note to the last error: the other place, for example. */
void report_note(reporter *report, location where, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
