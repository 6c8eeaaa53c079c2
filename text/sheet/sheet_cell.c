/* Reads one cell of a sheet into a value, and refuses what could be read in two ways. */
#include "../csv/cells.h"
#include "../scalar/parse_number.h"
#include "../scalar/scalar.h"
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

static void learn_number(bw_sheet *sheet, bw_number_format *format, const bw_sheet_number *number) {
    const size_t decimals = bw_precision_of(number).decimals;
    format->decimals = format->count++ == 0 || format->decimals == decimals ? decimals : BW_NONE;
    format->padded += decimals > 0 && number->text[number->size - 1] == '0';
    sheet->has_point |= !number->ambiguous && number->mark == '.';
    sheet->has_comma |= !number->ambiguous && number->mark == ',';
}

/* The other numbers show how the program that saved the sheet writes them. */
static bw_status learn_formats(bw_sheet *sheet) {
    if (sheet->formats)
        return BW_OK;
    sheet->formats = bw_arena_items(&sheet->scratch, sheet->width, sizeof *sheet->formats);
    bool *is_number = bw_arena_items(&sheet->scratch, sheet->width, sizeof *is_number);
    if (!is_number || !sheet->formats)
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
            if (is_number[i] && bw_sheet_number_read(rows.cells[i], &number))
                learn_number(sheet, &sheet->formats[i], &number);
        }
    }
    bw_rows_close(&rows);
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
    BW_PASS(learn_formats(sheet));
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
    if (cell.size == 0 || cell.size > (is_float ? 7 : 15) ||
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

static double magnitude_of(double value) {
    return value < 0 ? -value : value;
}

/* Notes the line of a cell that is the old value without its decimals. True from the third on. */
static bool is_often_whole(bw_number_format *format, size_t line) {
    for (size_t i = 0; i < sizeof format->whole_on / sizeof *format->whole_on; i++) {
        if (format->whole_on[i] == 0)
            format->whole_on[i] = line;
        if (format->whole_on[i] == line)
            return false;
    }
    return true;
}

/* A format such as 0.00 rounds a whole column, and shows in the zeros that it pads others with.
 * One with no decimals pads nothing, so it can only be suspected. */
static bw_status is_formatted(bw_sheet *sheet, size_t column, const bw_sheet_number *number,
                              bool *rounded) {
    enum { SURE = 3 };
    BW_PASS(learn_formats(sheet));
    bw_number_format *format = &sheet->formats[sheet->cell_of[column]];
    const size_t others =
        format->decimals == 0 ? 0 : format->padded - (number->text[number->size - 1] == '0');
    *rounded = format->decimals == 0 ? is_often_whole(format, sheet->rows.line)
                                     : format->decimals != BW_NONE && others > 0;
    if (!*rounded || others >= SURE)
        return BW_OK;
    return bw_error_set(&sheet->error->cause, BW_ERROR_TEXT,
                        "%.*s may be the old value, rounded by the column's format; set that to "
                        "General, or put an apostrophe in front if the number is meant",
                        (int)number->size, number->text);
}

/* Whether a number is the old value as a spreadsheet rounds it. Excel saves what it shows: about
 * ten digits, or six beside an exponent. No spreadsheet keeps more than 15. */
static bw_status is_rounded(bw_sheet *sheet, size_t column, const bw_sheet_number *number,
                            bw_value old, bool *rounded) {
    double given = 0;
    const double was = bw_real_of(old), size = magnitude_of(was);
    const bw_precision precision = bw_precision_of(number);
    *rounded = false;
    if (bw_parse_float((bw_str){number->text, number->size}, &given, sizeof given) != BW_PARSED)
        return BW_OK;
    const double gap = magnitude_of(given - was);
    if (old.shape->kind != BW_KIND_FLOAT) {
        const bool ends_in_zero = number->text[number->size - 1] == '0';
        *rounded = precision.has_exponent ? size >= 1e11 && gap <= precision.unit * 0.500001
                                          : size >= 1e15 && ends_in_zero && gap < size * 1e-14;
        return BW_OK;
    }
    const double slack = size * (old.shape->size == sizeof(float) ? 6e-8 : 3e-16);
    if (!(gap <= precision.unit / 2 + slack) || gap == 0)
        return BW_OK;
    const double most = (size > 1 ? size : 1) * (number->size >= 9 ? 5e-9 : 5e-10);
    *rounded = precision.has_exponent ? gap <= size * 5e-6 : gap <= most && gap <= size * 1e-4;
    if (*rounded || (precision.has_exponent && precision.decimals == 0) ||
        !bw_sheet_has_stamps(sheet))
        return BW_OK;
    return is_formatted(sheet, column, number, rounded);
}

static bw_status store_number(bw_sheet *sheet, size_t column, const bw_sheet_number *number,
                              bool is_guarded, bw_value target) {
    bw_error *error = &sheet->error->cause;
    const bw_str text = {number->text, number->size};
    bw_scalar_room room = {0};
    const bw_value given = {target.shape, &room};
    const bw_status status = bw_scalar_parse(sheet->text, given, text, sheet->arena, error);
    if (status == BW_OK && bw_same_memory(&room, target.data, target.shape->size))
        return BW_OK;
    bool rounded = false;
    if (!is_guarded)
        BW_PASS(is_rounded(sheet, column, number, target, &rounded));
    if (rounded || status != BW_OK)
        return rounded ? BW_OK : status;
    const bw_precision precision = bw_precision_of(number);
    if (!is_guarded && target.shape->kind != BW_KIND_FLOAT && precision.has_exponent &&
        precision.unit > 1 && bw_whole_of(given).magnitude >= UINT64_C(100000000000))
        return bw_error_set(error, BW_ERROR_TEXT,
                            "%.*s has lost digits in the spreadsheet; write it in full, with an "
                            "apostrophe in front",
                            (int)text.size, text.data);
    memcpy(target.data, &room, target.shape->size);
    return BW_OK;
}

static bw_status read_number(bw_sheet *sheet, size_t column, bw_str cell, bw_value target) {
    bw_error *error = &sheet->error->cause;
    const bool is_guarded = cell.size > 0 && cell.data[0] == '\'';
    cell = (bw_str){cell.data + is_guarded, cell.size - is_guarded};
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
    return store_number(sheet, column, &number, is_guarded, target);
}

static bool has_decimals(bw_value value) {
    const double size = value.shape->kind == BW_KIND_FLOAT ? magnitude_of(bw_real_of(value)) : 0;
    return size < 0x1p52 && size != (double)(uint64_t)size;
}

bw_status bw_sheet_read(bw_sheet *sheet, size_t column, bw_value target) {
    const bw_str cell = bw_sheet_cell(sheet, column);
    if (!has_decimals(target) && read_plain_integer(cell, target))
        return BW_OK;
    return bw_sheet_blame(sheet, column,
                          target.shape->kind == BW_KIND_STRING
                              ? bw_sheet_read_text(sheet, cell, target, &sheet->error->cause)
                              : read_number(sheet, column, bw_trimmed(cell), target));
}

/* Reads into a copy of `old`, whose strings the tree does not keep. */
static bw_status read_aside(bw_sheet *sheet, size_t column, bw_value old, bw_scalar_room *room) {
    bw_arena *arena = sheet->arena;
    if (old.data)
        memcpy(room, old.data, old.shape->size);
    else
        memset(room, 0, sizeof *room);
    sheet->arena = &sheet->passing;
    const bw_status status = bw_sheet_read(sheet, column, (bw_value){old.shape, room});
    sheet->arena = arena;
    return status;
}

bw_status bw_sheet_peek(bw_sheet *sheet, size_t column, bw_value old, uint64_t *hash) {
    bw_scalar_room room;
    BW_PASS(read_aside(sheet, column, old, &room));
    *hash = bw_scalar_hash((bw_value){old.shape, &room});
    return BW_OK;
}

bw_status bw_sheet_count(bw_sheet *sheet, size_t column, size_t *count) {
    static const bw_shape shape = {.kind = BW_KIND_UNSIGNED, .bits = 31, .size = sizeof(uint32_t)};
    uint32_t value = 0;
    *count = BW_NONE;
    if (bw_trimmed(bw_sheet_cell(sheet, column)).size == 0)
        return BW_OK;
    BW_PASS(bw_sheet_read(sheet, column, (bw_value){&shape, &value}));
    *count = value;
    return BW_OK;
}

/* A cell that cannot be read counts as a difference, and is reported if the row is applied. */
bw_status bw_sheet_compare(bw_sheet *sheet, void *record, size_t *differences) {
    bw_columns_gather(&sheet->columns, record, sheet->cell_of, sheet->values);
    *differences = 0;
    for (size_t cell = 0; cell < sheet->width; cell++) {
        const size_t column = sheet->column_of[cell];
        if (column >= sheet->columns.value_count)
            continue;
        const bw_str text = cell < sheet->rows.count ? sheet->rows.cells[cell] : (bw_str){"", 0};
        const bw_value old = sheet->values[column];
        bw_scalar_room room;
        if (!old.data) {
            *differences += bw_trimmed(text).size > 0;
            continue;
        }
        const bw_value given = {old.shape, &room};
        const bw_status status =
            read_plain_integer(text, given) ? BW_OK : read_aside(sheet, column, old, &room);
        if (status != BW_OK && status != BW_ERROR_TEXT)
            return status;
        *differences +=
            status != BW_OK || !bw_same_bytes(bw_scalar_bytes(given), bw_scalar_bytes(old));
        if (status != BW_OK)
            *sheet->error = (bw_text_error){0};
    }
    return BW_OK;
}
