/* A sheet that is being imported: its table, what its columns mean, and the row in hand. */
#ifndef BYTEWRIGHT_TEXT_CSV_SHEET_H
#define BYTEWRIGHT_TEXT_CSV_SHEET_H

#include "../common/governed.h"
#include "../csv/columns.h"
#include "row_reader.h"

#include <bytewright/csv.h>

/* How the numbers in a column of the sheet are written. */
typedef struct bw_number_format {
    size_t decimals;      /* BW_NONE if they differ */
    size_t count, padded; /* numbers, and those of them that end in a zero after the mark */
    size_t whole_on[2];   /* the first lines that have the old value without its decimals */
} bw_number_format;

typedef struct bw_sheet {
    struct bw_job *job;
    bw_csv_sheet *source;
    bw_text *text;
    const bw_csv_options *options;
    bw_arena *arena, scratch;
    bw_arena passing; /* for values that are only looked at, until the next row */
    bw_text plain;    /* converts between charsets whatever `text` is set to */
    bw_text_error *error;

    bw_table_choice choice;
    bw_columns columns;
    bw_dialect dialect; /* from the headings on */
    bw_rows rows;
    bool is_open;

    size_t width;      /* of the row of headings */
    bw_str *headings;  /* by cell, as the sheet has them */
    size_t *column_of; /* by cell; BW_NONE for notes, and under an empty heading */
    size_t *cell_of;   /* by column; BW_NONE if the sheet lacks it */
    bool *has_cells;   /* by node: whether the sheet has a column for it, or for a part of it */

    /* What the sheet's numbers show, once one has been in doubt. */
    bw_number_format *formats; /* by cell */
    bool has_point, has_comma;

    bw_census *census;
    bw_digest scope; /* of the records that `choice` takes */
    bool outdated;   /* its stamps are of other records than those */
    bool narrowed;   /* it has only part of them, or may have */
    bool has_stamped_row;
    bw_value *values; /* by column, of the record that a row is compared with */
    bw_sink unpictured;

    /* For bw_sheet_apply. */
    bw_governed_values governed; /* the cells that changed such a value of an old record */
    size_t *read_in;             /* by cell: the line on which it last went into a record */
    bool *opening;               /* by node: an absent field that the row in hand gives */
} bw_sheet;

/* Finds the row of headings, the separator and the table, and leaves `rows` after the headings. */
bw_status bw_sheet_open(bw_sheet *sheet, const bw_table *tables, void *root);

/* Whether the sheet has a column. BW_NONE is none. */
static inline bool bw_sheet_has(const bw_sheet *sheet, size_t column) {
    return column != BW_NONE && sheet->cell_of[column] != BW_NONE;
}

static inline bool bw_sheet_has_stamps(const bw_sheet *sheet) {
    return bw_sheet_has(sheet, sheet->columns.stamp);
}

/* A column's cell in the row in hand; empty if the sheet or the row lacks it. */
static inline bw_str bw_sheet_cell(const bw_sheet *sheet, size_t column) {
    const size_t cell = column == BW_NONE ? BW_NONE : sheet->cell_of[column];
    return cell < sheet->rows.count ? sheet->rows.cells[cell] : (bw_str){"", 0};
}

/* Gives a failure the place of a column in the row in hand, and returns `status`. */
bw_status bw_sheet_blame(const bw_sheet *sheet, size_t column, bw_status status);

/* Sets BW_ERROR_TEXT at that place. */
#define BW_SHEET_FAIL(sheet, column, ...)                                                          \
    (bw_error_set(&(sheet)->error->cause, BW_ERROR_TEXT, __VA_ARGS__),                             \
     (void)bw_sheet_blame(sheet, column, BW_ERROR_TEXT), BW_ERROR_TEXT)

/* Stores a cell in a resolved scalar. Its old value helps to settle a doubt, and stays if the cell
 * is what a spreadsheet makes of it. */
bw_status bw_sheet_read(bw_sheet *sheet, size_t column, bw_value target);
bw_status bw_sheet_read_text(bw_sheet *sheet, bw_str cell, bw_value target, bw_error *error);

/* Gives the bw_scalar_hash that a value would have after bw_sheet_read. Its data may be NULL. */
bw_status bw_sheet_peek(bw_sheet *sheet, size_t column, bw_value old, uint64_t *hash);

/* Reads an index or an occurrence. It is BW_NONE for an empty cell or a missing column. */
bw_status bw_sheet_count(bw_sheet *sheet, size_t column, size_t *count);

/* Counts the cells of the row in hand that a record does not have, and gathers it in `values`. */
bw_status bw_sheet_compare(bw_sheet *sheet, void *record, size_t *differences);

typedef enum bw_record_age {
    BW_RECORD_OLD,
    BW_RECORD_RETYPED, /* the row changes what its stand-ins go by */
    BW_RECORD_NEW
} bw_record_age;

/* The part of bw_sheet_apply for a struct's value instances, and for the fields that they stand in
 * for. */
bw_status bw_sheet_fill_instances(bw_sheet *sheet, size_t parent, char *owner, bw_record_age age,
                                  size_t *changed);

/* Puts the row in hand into a record, which is zeroed if it `is_new`. Counts the values changed. */
bw_status bw_sheet_apply(bw_sheet *sheet, void *record, bool is_new, size_t *changed);

#endif
