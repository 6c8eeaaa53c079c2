/* Numbers as spreadsheets write them, with either decimal mark and with digits in groups. */
#ifndef BYTEWRIGHT_TEXT_CSV_SHEET_NUMBER_H
#define BYTEWRIGHT_TEXT_CSV_SHEET_NUMBER_H

#include <bytewright/bytewright.h>

typedef struct bw_sheet_number {
    char text[96]; /* with a decimal point, and no groups */
    size_t size;
    char mark;      /* the decimal mark that the cell has or implies, or 0 */
    bool ambiguous; /* as in `1,250`: the mark may as well part the thousands */
} bw_sheet_number;

/* False for a cell that is not a decimal number, or whose groups are not of three digits. */
bool bw_sheet_number_read(bw_str cell, bw_sheet_number *number);

/* How precisely a number is written. */
typedef struct bw_precision {
    size_t decimals;
    bool has_exponent;
    double unit; /* of the last digit */
} bw_precision;

bw_precision bw_precision_of(const bw_sheet_number *number);

#endif
