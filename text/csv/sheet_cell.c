/* Reads one cell of a sheet into a value, and refuses what could be read in two ways. */
#include "../scalar/charset.h"
#include "../scalar/parse_number.h"
#include "../scalar/scalar.h"
#include "../shared/lookup.h"
#include "cells.h"
#include "sheet.h"
#include "sheet_number.h"

#include <bytewright/show.h>

bw_status bw_sheet_blame(const bw_sheet *sheet, size_t column, bw_status status) {
    if (status == BW_OK)
        return status;
    bw_text_error *error = sheet->error;
    error->line = sheet->rows.line;
    error->column = bw_sheet_has(sheet, column) ? sheet->cell_of[column] + 1 : 1;
    if (column != BW_NONE)
        bw_error_in_field(&error->cause, sheet->columns.headings[column].data);
    return status;
}

/* Numbers that are in no doubt show which decimal mark the program that saved the sheet uses. */
static bw_status learn_marks(bw_sheet *sheet) {
    bool *is_number = bw_arena_items(&sheet->scratch, sheet->width, sizeof *is_number);
    if (!is_number)
        return bw_out_of_memory(&sheet->error->cause);
    for (size_t i = 0; i < sheet->columns.node_count; i++) {
        const bw_node *node = &sheet->columns.nodes[i];
        if (bw_sheet_has(sheet, node->column) && !bw_is_sized(node->shape))
            is_number[sheet->cell_of[node->column]] = true;
    }
    bw_rows rows;
    bw_rows_open(&rows, sheet->dialect, false);
    bw_status status = BW_OK;
    while ((status = bw_rows_next(&rows, sheet->error)) == BW_OK) {
        for (size_t i = 0; i < rows.count && i < sheet->width; i++) {
            bw_sheet_number number;
            if (is_number[i] && bw_sheet_number_read(rows.cells[i], &number) && !number.ambiguous) {
                sheet->has_point |= number.mark == '.';
                sheet->has_comma |= number.mark == ',';
            }
        }
    }
    bw_rows_close(&rows);
    sheet->marks_known = true;
    return status == BW_ABSENT ? BW_OK : status;
}

/* Whether a number such as `1,250` in a float's column is surely one and a quarter. */
static bw_status is_fraction(bw_sheet *sheet, const bw_sheet_number *number, bw_value old,
                             bool *fraction) {
    bw_scalar_room value = {0};
    *fraction = bw_parse_float((bw_str){number->text, number->size}, &value, old.shape->size) ==
                    BW_PARSED &&
                memcmp(&value, old.data, old.shape->size) == 0;
    if (*fraction || sheet->options->decimal_comma) {
        *fraction |= number->mark == ',';
        return BW_OK;
    }
    if (!sheet->marks_known)
        BW_PASS(learn_marks(sheet));
    const bool is_comma = number->mark == ',';
    if (sheet->has_point || sheet->has_comma)
        *fraction = !(is_comma ? sheet->has_point : sheet->has_comma);
    else
        *fraction = is_comma == (sheet->dialect.separator == ';');
    return BW_OK;
}

static bw_status ambiguous(bw_str cell, const bw_sheet_number *number, bw_value target,
                           bw_error *error) {
    const int whole = (int)number->size - 4;
    char other[sizeof number->text + 32] = "";
    if (target.shape->kind == BW_KIND_FLOAT)
        snprintf(other, sizeof other, ", or %s0 for the fraction", bw_excerpt_of(cell).text);
    return bw_error_set(error, BW_ERROR_TEXT,
                        "`%s` is ambiguous: the %s may be a thousands separator or a decimal mark; "
                        "write %.*s%.3s for the thousands%s",
                        bw_excerpt_of(cell).text, number->mark == ',' ? "comma" : "point", whole,
                        number->text, number->text + whole + 1, other);
}

/* Most cells are a few digits, and need none of the care that the others do. */
static bool read_plain_integer(bw_str cell, bw_value target) {
    uint64_t magnitude = 0;
    const bool is_float =
        target.shape->kind == BW_KIND_FLOAT && target.shape->size == sizeof(float);
    if (cell.size == 0 || cell.size > (is_float ? 7 : 18) ||
        !(is_float || bw_is_integer(target.shape)))
        return false;
    for (size_t i = 0; i < cell.size; i++) {
        const unsigned digit = (unsigned char)cell.data[i] - (unsigned)'0';
        if (digit > 9)
            return false;
        magnitude = magnitude * 10 + digit;
    }
    if (is_float)
        *(float *)target.data = (float)(int32_t)magnitude; /* exact, as it is below 2^24 */
    return is_float || bw_whole_store(target, (bw_whole){false, magnitude});
}

static bw_status read_number(bw_sheet *sheet, bw_str cell, bw_value target, bw_error *error) {
    if (cell.size == 0 && target.shape->flags)
        cell = bw_str_from("0");
    if (cell.size == 0)
        return bw_error_set(error, BW_ERROR_TEXT, "this cell is empty; give it a value");
    bw_sheet_number number;
    if (target.shape->kind == BW_KIND_BYTES || !bw_sheet_number_read(cell, &number))
        return bw_scalar_parse(sheet->text, target, cell, sheet->arena, error);
    bool settled = !number.ambiguous;
    if (!settled && target.shape->kind == BW_KIND_FLOAT)
        BW_PASS(is_fraction(sheet, &number, target, &settled));
    if (!settled)
        return ambiguous(cell, &number, target, error);
    return bw_scalar_parse(sheet->text, target, (bw_str){number.text, number.size}, sheet->arena,
                           error);
}

/* Whether a cell is the old text with `?` for characters, as saving in a code page leaves it. */
static bool is_blanked(bw_str cell, bw_str old) {
    size_t at = 0, replaced = 0;
    for (size_t i = 0, size = 0; i < old.size; i += size, at++) {
        uint32_t character = 0;
        size = bw_utf8_next(old.data + i, old.size - i, &character);
        if (size == 0 || at == cell.size || cell.data[at] != (size > 1 ? '?' : old.data[i]))
            return false;
        replaced += size > 1;
    }
    return replaced > 0 && at == cell.size;
}

/* What English and German spreadsheets save for a formula that failed. */
static bool is_formula_error(bw_str cell) {
    static const char *const errors[] = {"#NAME?", "#REF!", "#VALUE!", "#DIV/0!",
                                         "#N/A",   "#NUM!", "#NULL!",  "#BEZUG!",
                                         "#WERT!", "#NV",   "#ZAHL!"};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++) {
        if (bw_name_is(cell, errors[i]))
            return true;
    }
    return false;
}

static bw_status read_string(bw_sheet *sheet, bw_str cell, bw_value target, bw_error *error) {
    for (size_t i = 0, size = 0; i < cell.size; i += size) {
        uint32_t character = 0;
        size = bw_utf8_next(cell.data + i, cell.size - i, &character);
        if (size == 0)
            return bw_error_set(error, BW_ERROR_TEXT,
                                "`%s` is not UTF-8; save the sheet as CSV UTF-8",
                                bw_excerpt_of(cell).text);
    }
    bw_str old = bw_scalar_bytes(target);
    if (cell.size > 0 && cell.data[0] == '#' && is_formula_error(cell) && !bw_same_bytes(cell, old))
        return bw_error_set(error, BW_ERROR_TEXT,
                            "`%s` is the result of a formula that failed; if it is meant as text, "
                            "put an apostrophe in front",
                            bw_excerpt_of(cell).text);
    if (old.size > 0 && memchr(cell.data, '?', cell.size) &&
        bw_charset_decode(sheet->text, target.shape->encoding, old, &old, NULL) == BW_OK &&
        is_blanked(cell, old))
        return bw_error_set(error, BW_ERROR_TEXT,
                            "`%s` was saved as `%s`, in a charset that lacks it; save the sheet as "
                            "CSV UTF-8",
                            bw_excerpt_of(old).text, bw_excerpt_of(cell).text);
    return bw_scalar_parse(sheet->text, target, bw_cell_unguard(cell), sheet->arena, error);
}

bw_status bw_sheet_read(bw_sheet *sheet, size_t column, bw_value target) {
    bw_str cell = bw_sheet_cell(sheet, column);
    bw_error *error = &sheet->error->cause;
    if (read_plain_integer(cell, target))
        return BW_OK;
    if (target.shape->kind == BW_KIND_STRING)
        return bw_sheet_blame(sheet, column, read_string(sheet, cell, target, error));
    cell = bw_trimmed(cell);
    if (cell.size > 0 && cell.data[0] == '\'')
        cell = (bw_str){cell.data + 1, cell.size - 1};
    return bw_sheet_blame(sheet, column, read_number(sheet, cell, target, error));
}
