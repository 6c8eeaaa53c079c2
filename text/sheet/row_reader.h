/* The rows of a sheet, one at a time. */
#ifndef BYTEWRIGHT_TEXT_CSV_ROW_READER_H
#define BYTEWRIGHT_TEXT_CSV_ROW_READER_H

#include "../common/tree.h"

#include <csv.h>

/* Where to start reading, and how. */
typedef struct bw_dialect {
    bw_str rest;
    size_t line; /* the number of the first line of `rest` */
    char separator;
} bw_dialect;

typedef struct bw_rows {
    /* The row in hand. Spaces around a cell are gone, unless they were inside its quotes. */
    bw_str *cells;
    size_t count, line;
    const char *start; /* in the sheet's text */

    /* The rest is private. */
    bw_dialect source;
    struct csv_parser parser;
    char *bytes;
    size_t used, byte_capacity, cell_capacity;
    bool complete, exhausted;
} bw_rows;

/* Takes one line, with its ending, off the front of a dialect's text. */
bw_str bw_dialect_take_line(bw_dialect *dialect);

/* A reader that is not `strict` takes stray quotes as text. End it with bw_rows_close. */
void bw_rows_open(bw_rows *rows, bw_dialect dialect, bool strict);

/* Reads the next row that has something in it. Returns BW_ABSENT at the end. */
bw_status bw_rows_next(bw_rows *rows, bw_text_error *error);

/* Makes the row that had this `start` and `line` the next one. */
void bw_rows_seek(bw_rows *rows, const char *start, size_t line);

void bw_rows_close(bw_rows *rows);

#endif
