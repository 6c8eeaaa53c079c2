/* Errors and notes that point into a source file. */
#ifndef GENERATOR_REPORT_H
#define GENERATOR_REPORT_H

#include "support/buffer.h"
#include "support/table.h"

#include <bytewright/generator.h>

#include <stdint.h>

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
    bw_gen_listener *listen; /* may be NULL */
    void *user;
    size_t error_count;
    size_t warning_count;
    table seen; /* text that is used twice, through an alias say, is reported once */
    bool muted; /* the last error was not shown, so its notes are not either */
} reporter;

/* Tells the listener of `file:line:col: error: ...`, the source line and a caret. A place with no
 * file is the program itself, and one on line 0 is a whole file. */
void report_error(reporter *report, location where, const char *format, ...) PRINTF_LIKE(3, 4);

/* The same, for something that does not stop the run. */
void report_warning(reporter *report, location where, const char *format, ...) PRINTF_LIKE(3, 4);

/* The same, as a note to the last error: the other place, for example. */
void report_note(reporter *report, location where, const char *format, ...) PRINTF_LIKE(3, 4);

/* Adds text that is safe on a terminal: each control character becomes one `?` or space. */
void add_printable(buffer *out, const char *text, size_t size);

/* Whether so many errors were shown that further ones are only counted. */
bool report_is_full(const reporter *report);

/* A place in a source file, and the text there. Start one with source_start. */
typedef struct source_cursor {
    location where;
    const char *at;
} source_cursor;

source_cursor source_start(const source *file);

/* Moves on by one character, counting lines as YAML does. False at the end of the file. */
bool source_step(source_cursor *cursor);

/* Moves on to a place, unless the cursor is already past it. */
void source_seek(source_cursor *cursor, location where);

#endif
