/* The rows of a sheet, one at a time. Those with quotes go through libcsv. */
#include "row_reader.h"

#include <stdlib.h>

/* It looks a window at a time, or text with only one kind of line end would take quadratic time. */
static size_t line_length(bw_str text) {
    enum { WINDOW = 256 };
    for (size_t done = 0; done < text.size; done += WINDOW) {
        const char *start = text.data + done;
        const size_t size = text.size - done < WINDOW ? text.size - done : WINDOW;
        const char *feed = memchr(start, '\n', size);
        const char *back = memchr(start, '\r', feed ? (size_t)(feed - start) : size);
        if (back || feed)
            return (size_t)((back ? back : feed) - text.data);
    }
    return text.size;
}

bw_str bw_dialect_take_line(bw_dialect *dialect) {
    const bw_str rest = dialect->rest;
    size_t size = line_length(rest);
    if (size + 1 < rest.size && rest.data[size] == '\r' && rest.data[size + 1] == '\n')
        size++;
    size += size < rest.size;
    dialect->rest = (bw_str){rest.data + size, rest.size - size};
    dialect->line++;
    return (bw_str){rest.data, size};
}

/* libcsv also counts a tab as a space by default, but here it may be the separator. */
static int is_space(unsigned char character) {
    return character == ' ';
}

void bw_rows_open(bw_rows *rows, bw_dialect dialect, bool strict) {
    *rows = (bw_rows){.source = dialect};
    /* This fails only for a NULL parser. */
    (void)csv_init(&rows->parser, strict ? CSV_STRICT | CSV_STRICT_FINI : 0);
    csv_set_delim(&rows->parser, (unsigned char)dialect.separator);
    csv_set_space_func(&rows->parser, is_space);
}

/* Makes an array hold `wanted` items. NULL, with the old one intact, when there is no memory. */
static void *reserve(void *items, size_t *capacity, size_t wanted, size_t size) {
    if (items && wanted <= *capacity)
        return items;
    if (wanted > SIZE_MAX / 4 / size)
        return NULL;
    void *larger = realloc(items, (2 * wanted + 1) * size);
    if (larger)
        *capacity = 2 * wanted + 1;
    return larger;
}

static inline void keep_cell(bw_rows *rows, const char *cell, size_t size) {
    char *out = rows->bytes + rows->used;
    for (size_t i = 0; i < size; i++)
        out[i] = cell[i];
    rows->used += size;
    rows->cells[rows->count++].size = size;
}

/* The cell is libcsv's own buffer, so it is copied. Until the row ends only its size is kept. */
static void on_cell(void *cell, size_t size, void *user) {
    bw_rows *rows = user;
    if (rows->count < rows->cell_capacity && size < rows->byte_capacity - rows->used) {
        keep_cell(rows, cell, size);
        return;
    }
    char *bytes = reserve(rows->bytes, &rows->byte_capacity, rows->used + size, 1);
    if (bytes)
        rows->bytes = bytes;
    bw_str *cells = reserve(rows->cells, &rows->cell_capacity, rows->count + 1, sizeof *cells);
    if (cells)
        rows->cells = cells;
    if (!bytes || !cells) {
        rows->exhausted = true;
        return;
    }
    keep_cell(rows, cell, size);
}

static void on_row(int terminator, void *user) {
    (void)terminator;
    bw_rows *rows = user;
    const char *next = rows->bytes;
    for (size_t i = 0; i < rows->count; next += rows->cells[i++].size)
        rows->cells[i].data = next;
    rows->complete = true;
}

/* A line without quotes is a whole row, whose cells can stay where they are. Most lines are, and
 * libcsv would take as long over them as all the rest of an import. */
static bw_status split_line(bw_rows *rows, bw_str line, bw_text_error *error) {
    const char *at = line.data, *end = at + line.size, separator = rows->source.separator;
    while (end > at && (end[-1] == '\n' || end[-1] == '\r'))
        end--;
    for (;; at++) {
        bw_str *cells = reserve(rows->cells, &rows->cell_capacity, rows->count + 1, sizeof *cells);
        if (!cells)
            return bw_out_of_memory(&error->cause);
        while (at < end && *at == ' ')
            at++;
        bw_str cell = {at, 0};
        while (at < end && *at != separator)
            at++;
        for (cell.size = (size_t)(at - cell.data); cell.size && cell.data[cell.size - 1] == ' ';)
            cell.size--;
        rows->cells = cells;
        cells[rows->count++] = cell;
        if (at == end)
            return BW_OK;
    }
}

static bw_status fail(bw_rows *rows, bool at_end, bw_text_error *error) {
    error->line = rows->line;
    error->column = rows->count + 1;
    if (rows->exhausted || csv_error(&rows->parser) != CSV_EPARSE)
        return bw_out_of_memory(&error->cause);
    return bw_error_set(&error->cause, BW_ERROR_TEXT, "%s",
                        at_end ? "this cell's opening quote is never closed"
                               : "stray quote: a cell with a quote in it has to be in quotes, with "
                                 "the inner ones doubled");
}

/* Many programs write tab-separated text without quoting, so that `5" nail` is just that. */
static bool has_quoted_cell(bw_str line) {
    bool at_start = true;
    for (size_t i = 0; i < line.size; i++) {
        if (at_start && line.data[i] == '"')
            return true;
        at_start = line.data[i] == '\t' || (at_start && line.data[i] == ' ');
    }
    return false;
}

/* Feeding a line at a time gives the line numbers, and ends at most one row. */
static bw_status read_row(bw_rows *rows, bw_text_error *error) {
    rows->count = rows->used = 0;
    rows->complete = false;
    for (size_t fed = 0; !rows->complete && rows->source.rest.size > 0;) {
        const size_t number = rows->source.line;
        const bw_str line = bw_dialect_take_line(&rows->source);
        if (fed == 0) {
            rows->line = number;
            rows->start = line.data;
            if (!memchr(line.data, '"', line.size))
                return split_line(rows, line, error);
            if (rows->source.separator == '\t')
                csv_set_quote(&rows->parser, has_quoted_cell(line) ? '"' : '\0');
        }
        /* Its buffer grows by this step, and a fixed one would make a long cell quadratic. */
        fed += line.size;
        csv_set_blk_size(&rows->parser, fed);
        if (csv_parse(&rows->parser, line.data, line.size, on_cell, on_row, rows) != line.size ||
            rows->exhausted)
            return fail(rows, false, error);
    }
    if (!rows->complete && (csv_fini(&rows->parser, on_cell, on_row, rows) != 0 || rows->exhausted))
        return fail(rows, true, error);
    return rows->complete ? BW_OK : BW_ABSENT;
}

bw_status bw_rows_next(bw_rows *rows, bw_text_error *error) {
    for (;;) {
        BW_PASS(read_row(rows, error));
        for (size_t i = 0; i < rows->count; i++)
            if (bw_trimmed(rows->cells[i]).size > 0)
                return BW_OK;
    }
}

void bw_rows_seek(bw_rows *rows, const char *start, size_t line) {
    const bw_str rest = rows->source.rest;
    rows->source.rest = (bw_str){start, (size_t)(rest.data + rest.size - start)};
    rows->source.line = line;
}

void bw_rows_close(bw_rows *rows) {
    csv_free(&rows->parser);
    free(rows->bytes);
    free(rows->cells);
}
