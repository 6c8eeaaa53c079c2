/* One value as the text of a cell, written so that a spreadsheet gives it back unchanged. */
#ifndef BYTEWRIGHT_TEXT_CSV_CELLS_H
#define BYTEWRIGHT_TEXT_CSV_CELLS_H

#include "../common/tree.h"

/* Writes a resolved scalar, quoted if need be. */
bw_status bw_cell_write(bw_text *text, bw_sink *sink, bw_value value, bool decimal_comma,
                        bw_error *error);

/* Writes a name, such as that of a list. */
void bw_cell_write_text(bw_sink *sink, bw_str text);

/* A cell's text without the apostrophe that kept a spreadsheet from interpreting it. */
bw_str bw_cell_unguard(bw_str cell);

/* Whether a cell is what a spreadsheet saves for a formula that failed, or for a number that its
 * column is too narrow for: `#REF!` and its like in any language, `Err:502`, `#####`. */
bool bw_is_failed_formula(bw_str cell);

#endif
