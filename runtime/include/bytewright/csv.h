/* The lists of a tree as sheets, a record a row. Link libbytewright-text.a.
 *
 * `arena` is always that of the tree. */
#ifndef BYTEWRIGHT_CSV_H
#define BYTEWRIGHT_CSV_H

#include <bytewright/text.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BW_CSV_MAX_COLUMNS 16384

/* Start from `{0}`. */
typedef struct bw_csv_options {
    const char *table; /* NULL: the main list on export, the one the headings fit on import */

    /* Export: write `0,5` and part cells with semicolons. Import: `1,250` is a decimal. */
    bool decimal_comma;

    /* Export only. */
    const char *columns; /* headings parted by commas, or NULL for all; keys are always written */
    bool bom;            /* start with a byte order mark, which Excel needs to see UTF-8 */

    /* Import only. */
    bool prune; /* delete the records that the sheet lacks */
} bw_csv_options;

/* Streams one table as UTF-8. The stream is flushed and stays open. */
bw_status bw_csv_export(bw_text *text, const bw_type *type, void *root,
                        const bw_csv_options *options, FILE *stream, bw_arena *arena,
                        bw_error *error);

typedef struct bw_csv_summary {
    char table[64];
    size_t updated, added, removed, unchanged; /* records; the last counts rows of the sheet */
    size_t cells;                              /* values changed in the updated records */
} bw_csv_summary;

/* Updates a tree from a sheet, which is left for the caller to write. The tree does not point into
 * the sheet. An error's line is that of the row and its column is the number of the cell; the tree
 * may then be partly edited. `error` may be NULL. */
bw_status bw_csv_import(bw_text *text, const bw_format *format, void *root, bw_bytes sheet,
                        const bw_csv_options *options, bw_csv_summary *summary, bw_arena *arena,
                        bw_text_error *error);

#ifdef __cplusplus
}
#endif

#endif
