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
    void *member; /* the list itself */
    bw_records records;
    size_t *lines;     /* by record: the line of its row, or 0 */
    size_t *met;       /* by the first record of a key: how many rows had no occurrence for it */
    size_t rows;       /* so far */
    size_t next_place; /* for an addition that follows the last row; BW_NONE before the first */
    bw_list additions;
} bw_sheet_list;

typedef struct bw_sheet_lists {
    bw_map by_member;
    bw_list all; /* of pointers */
} bw_sheet_lists;

/* Where the row in hand goes. */
typedef struct bw_row_place {
    bw_sheet_list *list;
    size_t index; /* of its record, or BW_NONE for a new one */
    size_t place; /* of a new one; BW_NONE until a later row shows it */
} bw_row_place;

/* Finds the list and the record that the row in hand stands for, in a table that is not the root.
 */
bw_status bw_sheet_locate(bw_sheet *sheet, bw_sheet_lists *lists, void *root, bw_row_place *found);

/* The state of a list that some row was in, or NULL. */
bw_sheet_list *bw_sheet_list_of(const bw_sheet_lists *lists, void *member);

#endif
