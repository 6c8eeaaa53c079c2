/* The lists that a sheet's rows belong to: which record a row is, and what is added or removed. */
#ifndef BYTEWRIGHT_TEXT_CSV_SHEET_LISTS_H
#define BYTEWRIGHT_TEXT_CSV_SHEET_LISTS_H

#include "sheet.h"

/* A record that the sheet adds. A list is rebuilt only at the end, so that indices stay true. */
typedef struct bw_addition {
    void *record;
    size_t place; /* the old record that it goes before; one past the end or more for the end */
    size_t line;
} bw_addition;

typedef struct bw_sheet_list {
    bw_records records;
    size_t *lines;     /* by record: the line of its row, or 0 */
    size_t *met;       /* by the first record of a key: how many rows had no occurrence for it */
    size_t rows;       /* so far */
    size_t next_place; /* for an addition that follows the last row; BW_NONE before the first */
    bw_list additions;
    struct bw_sheet_list **inner; /* by record, then by list of the next table down; or NULL */
} bw_sheet_list;

/* Where the row in hand goes. */
typedef struct bw_row_place {
    bw_sheet_list *list;
    size_t index; /* of its record, or BW_NONE for a new one */
    size_t place; /* of a new one; BW_NONE until a later row shows it */
} bw_row_place;

/* Finds the list and the record that the row in hand stands for, in a table that is not the root.
 * `top` holds the root as its one record, and comes to hold the lists that rows were in. */
bw_status bw_sheet_locate(bw_sheet *sheet, bw_sheet_list *top, bw_row_place *found);

/* The list that a walk has reached, or NULL if no row was in it. */
const bw_sheet_list *bw_sheet_list_at(const bw_sheet *sheet, const bw_sheet_list *top,
                                      const bw_position *positions);

#endif
