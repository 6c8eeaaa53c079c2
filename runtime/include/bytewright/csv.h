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

/* What an import does with a row whose record has changed since the export. */
typedef enum bw_csv_preference {
    BW_PREFER_NEITHER, /* it fails */
    BW_PREFER_FILE,    /* it skips the row */
    BW_PREFER_SHEET    /* it takes the row, and drops its checks on rows that have no `_row` */
} bw_csv_preference;

/* Start from `{0}`. */
typedef struct bw_csv_options {
    /* A name, or a path such as `groups[kind=1].items`. NULL is the main list on export, and the
     * one that the headings fit on import. */
    const char *table;

    /* Export: write `0,5` and part cells with semicolons. Import: `1,250` is a decimal. */
    bool decimal_comma;

    /* Export only. */
    const char *columns; /* headings parted by commas, or NULL for all; keys are always written */
    bool bom;            /* start with a byte order mark, which Excel needs to see UTF-8 */

    /* Import only. */
    bool prune; /* delete the records that the sheet lacks */
    bw_csv_preference prefer;
    const char *encoding; /* of a sheet with no byte order mark, as iconv names it; NULL is UTF-8 */
} bw_csv_options;

/* Streams one table as UTF-8. The stream is flushed and stays open. */
bw_status bw_csv_export(bw_text *text, const bw_type *type, void *root,
                        const bw_csv_options *options, FILE *stream, bw_arena *arena,
                        bw_error *error);

typedef struct bw_csv_summary {
    char table[64];
    size_t updated, added, removed, unchanged; /* records; the last counts rows of the sheet */
    size_t cells;                              /* values changed in the updated records */
    size_t moved;                              /* records that went to another place or list */
    size_t removed_inside;                     /* items of the lists in the removed records */
    size_t skipped;                            /* rows, under BW_PREFER_FILE */
    bool resorted; /* rows stand in another order than their `_index`, which is what counts */
} bw_csv_summary;

/* Updates a tree from a sheet, which is left for the caller to write. The tree does not point into
 * the sheet. An error's line is that of the row and its column is the number of the cell; the tree
 * may then be partly edited. `error` may be NULL. */
bw_status bw_csv_import(bw_text *text, const bw_format *format, void *root, bw_bytes sheet,
                        const bw_csv_options *options, bw_csv_summary *summary, bw_arena *arena,
                        bw_text_error *error);

/* One of several sheets. */
typedef struct bw_csv_sheet {
    bw_bytes bytes;
    bw_csv_summary summary; /* set by the import, as is the next */
    bool at_fault;          /* the error is in this sheet */
} bw_csv_sheet;

/* As bw_csv_import, for sheets that were exported from the same tree. Their order does not matter,
 * and rows of one may belong to records that another adds. */
bw_status bw_csv_import_all(bw_text *text, const bw_format *format, void *root,
                            bw_csv_sheet *sheets, size_t count, const bw_csv_options *options,
                            bw_arena *arena, bw_text_error *error);

#ifdef __cplusplus
}
#endif

#endif
