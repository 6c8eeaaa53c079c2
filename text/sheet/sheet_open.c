/* Finds a sheet's row of headings, and with it the separator and the table. */
#include "../common/lookup.h"
#include "../scalar/charset.h"
#include "sheet.h"
#include "sheet_number.h"

#include <bytewright/show.h>

enum { MAX_TITLE_ROWS = 50 };

/* One way to read a line as headings. */
typedef struct reading {
    bw_dialect dialect;
    const bw_columns *columns;
    size_t filled, known; /* cells that have text, and those of them that name a column */
    bool identifies;      /* it has the columns that tell this table's records apart */
} reading;

typedef struct opener {
    bw_sheet *sheet;
    bw_list tables; /* of bw_columns, the likeliest first */
    reading best;
} opener;

static bool take_prefix(bw_str *text, const char *prefix) {
    const size_t size = strlen(prefix);
    if (text->size < size || memcmp(text->data, prefix, size) != 0)
        return false;
    *text = (bw_str){text->data + size, text->size - size};
    return true;
}

/* Excel's "Unicode text" is UTF-16 with a byte order mark. */
static bw_status decode(bw_sheet *sheet, bw_str *text) {
    const char *encoding = take_prefix(text, "\xff\xfe")   ? "UTF-16LE"
                           : take_prefix(text, "\xfe\xff") ? "UTF-16BE"
                                                           : NULL;
    bw_error *error = &sheet->error->cause;
    const bool is_marked = encoding || take_prefix(text, "\xef\xbb\xbf");
    if (!is_marked && sheet->options->encoding) {
        bw_text named = {.encoding = encoding = sheet->options->encoding};
        const bw_status known = bw_text_check_encoding(&named, error);
        bw_text_free(&named);
        BW_PASS(known);
    }
    if (!encoding) {
        if (text->size > 0 && memchr(text->data, 0, text->size))
            return bw_error_set(error, BW_ERROR_TEXT,
                                "this is not a text file; save it as CSV UTF-8");
        return BW_OK;
    }
    bw_status status = bw_charset_decode(&sheet->plain, encoding, *text, text, error);
    if (status == BW_ABSENT)
        status = bw_error_set(error, BW_ERROR_TEXT, "this is not %s text%s", encoding,
                              is_marked ? ", as its first bytes say" : "");
    if (status == BW_OK && !(text->data = bw_arena_copy(&sheet->scratch, text->data, text->size)))
        status = bw_out_of_memory(error);
    return status;
}

static bw_status add_table(opener *open, const bw_table *table, bool required) {
    bw_sheet *sheet = open->sheet;
    bw_columns columns;
    const bw_status status =
        bw_columns_make(&columns, table, &sheet->scratch, &sheet->error->cause);
    if (status != BW_OK)
        return status == BW_ERROR_LIMIT && !required ? BW_OK : status;
    bw_columns *entry =
        bw_list_insert(&open->tables, open->tables.count, sizeof *entry, &sheet->scratch);
    if (!entry)
        return bw_out_of_memory(&sheet->error->cause);
    *entry = columns;
    return BW_OK;
}

static bw_status list_tables(opener *open, const bw_table *tables, void *root) {
    bw_sheet *sheet = open->sheet;
    const char *name = sheet->options->table;
    BW_PASS(bw_table_choose(sheet->text, tables, name, root, &sheet->choice, &sheet->scratch,
                            &sheet->error->cause));
    BW_PASS(add_table(open, sheet->choice.table, name != NULL));
    for (const bw_table *table = tables; table && !name; table = table->next) {
        if (table != sheet->choice.table)
            BW_PASS(add_table(open, table, false));
    }
    return BW_OK;
}

/* A heading that starts with `#` is for the user's own notes. */
static bool names_column(bw_str heading) {
    return heading.size > 0 && heading.data[0] != '#';
}

static reading read_as(const bw_rows *rows, bw_dialect dialect, const bw_columns *columns) {
    reading result = {.dialect = dialect, .columns = columns};
    const bw_level *own = &columns->levels[columns->table->depth];
    result.identifies = !columns->table->parent;
    for (size_t i = 0; i < rows->count && result.known <= columns->count; i++) {
        const bw_str cell = bw_trimmed(rows->cells[i]);
        result.filled += names_column(cell);
        /* A line that has gone this long without a heading is not worth searching further. */
        if (!names_column(cell) || result.filled > 2 * result.known + 16)
            continue;
        const bw_heading heading = bw_heading_find(columns, cell);
        /* Every table has a `_row`, so it says nothing for this one. */
        if (heading.column == columns->stamp) {
            result.filled--;
            continue;
        }
        result.known += heading.column != BW_NONE || heading.ambiguous;
        result.identifies |= heading.column != BW_NONE &&
                             (heading.column == own->key || heading.column == own->index);
    }
    return result;
}

static bool is_certain(const reading *candidate) {
    return candidate->known > 1 && candidate->known == candidate->filled && candidate->identifies;
}

static bw_status try_line(opener *open, bw_dialect dialect, bw_str line) {
    bw_rows rows;
    bw_rows_open(&rows, (bw_dialect){line, dialect.line, dialect.separator}, false);
    const bw_status status = bw_rows_next(&rows, open->sheet->error);
    for (size_t i = 0; status == BW_OK && i < open->tables.count && !is_certain(&open->best); i++) {
        const reading next = read_as(&rows, dialect, (const bw_columns *)open->tables.items + i);
        if (2 * next.known + next.identifies > 2 * open->best.known + open->best.identifies &&
            next.known > 0)
            open->best = next;
    }
    bw_rows_close(&rows);
    return status == BW_ABSENT ? BW_OK : status;
}

static bool is_blank(bw_str line) {
    for (size_t i = 0; i < line.size; i++) {
        if (!strchr(",;\t|\" \r\n", line.data[i]))
            return false;
    }
    return true;
}

static bw_status find_headings(opener *open, bw_dialect next) {
    char separators[] = ",;\t|";
    for (size_t tried = 0; next.rest.size > 0 && tried < MAX_TITLE_ROWS;) {
        bw_dialect dialect = next;
        bw_str line = bw_dialect_take_line(&next);
        if (tried == 0 && (take_prefix(&line, "sep=") || take_prefix(&line, "\"sep=")) &&
            line.size > 0) {
            snprintf(separators, sizeof separators, "%c", line.data[0]);
            continue;
        }
        if (is_blank(line))
            continue;
        tried++;
        for (const char *separator = separators; *separator; separator++) {
            dialect.separator = *separator;
            if (separator == separators || memchr(line.data, *separator, line.size))
                BW_PASS(try_line(open, dialect, line));
        }
        if (is_certain(&open->best))
            break;
    }
    if (open->best.columns)
        return BW_OK;
    bw_error_set(&open->sheet->error->cause, BW_ERROR_TEXT,
                 "found no row of headings for the table `%s`; start from an export",
                 open->sheet->choice.table->name);
    return BW_ERROR_TEXT;
}

/* Sorting a sheet with its headings puts records above them, where they would pass for a title. */
static bw_status check_title(bw_sheet *sheet, bw_dialect start, size_t filled) {
    start.rest.size = (size_t)(sheet->dialect.rest.data - start.rest.data);
    start.separator = sheet->dialect.separator;
    bw_rows rows;
    bw_rows_open(&rows, start, false);
    bw_status status = BW_OK;
    while (status == BW_OK && (status = bw_rows_next(&rows, sheet->error)) == BW_OK) {
        size_t numbers = 0, texts = 0;
        for (size_t i = 0; i < rows.count; i++) {
            bw_sheet_number number;
            numbers += bw_sheet_number_read(rows.cells[i], &number);
            texts += rows.cells[i].size > 0;
        }
        if (texts > 1 && 2 * numbers >= texts && 4 * texts > 3 * filled) {
            sheet->error->line = rows.line;
            sheet->error->column = 1;
            status = bw_error_set(&sheet->error->cause, BW_ERROR_TEXT,
                                  "this looks like a record, but the headings are below it, on "
                                  "line %zu; move them to the top",
                                  sheet->dialect.line);
        }
    }
    bw_rows_close(&rows);
    return status == BW_ABSENT ? BW_OK : status;
}

static bw_status bind_heading(bw_sheet *sheet, size_t cell) {
    const bw_str text = bw_trimmed(sheet->rows.cells[cell]);
    bw_error *error = &sheet->error->cause;
    sheet->headings[cell] =
        (bw_str){bw_arena_copy(&sheet->scratch, text.data, text.size), text.size};
    sheet->column_of[cell] = BW_NONE;
    if (!sheet->headings[cell].data)
        return bw_out_of_memory(error);
    if (!names_column(text))
        return BW_OK;
    const bw_heading heading = bw_heading_find(&sheet->columns, text);
    if (heading.column == BW_NONE) {
        bw_heading_unknown(&sheet->columns, text, error);
        const size_t used = strlen(error->message);
        snprintf(error->message + used, sizeof error->message - used,
                 " (a column whose heading starts with # is skipped)");
        return BW_ERROR_TEXT;
    }
    const size_t earlier = sheet->cell_of[heading.column];
    if (earlier != BW_NONE)
        return bw_error_set(
            error, BW_ERROR_TEXT, "`%s` is given twice: column %zu, `%s`, is the same field",
            bw_excerpt_of(text).text, earlier + 1, bw_excerpt_of(sheet->headings[earlier]).text);
    if (heading.former)
        bw_note_rename(sheet->text, heading.former, heading.id);
    if (heading.is_part && !sheet->options->table)
        sheet->narrowed = true;
    if (heading.only_list)
        sheet->choice.only_list = heading.only_list;
    sheet->column_of[cell] = heading.column;
    sheet->cell_of[heading.column] = cell;
    return BW_OK;
}

static bw_status bind_headings(bw_sheet *sheet) {
    const bw_columns *columns = &sheet->columns;
    bw_arena *scratch = &sheet->scratch;
    sheet->width = sheet->rows.count;
    sheet->headings = bw_arena_items(scratch, sheet->width, sizeof *sheet->headings);
    sheet->column_of = bw_arena_items(scratch, sheet->width, sizeof *sheet->column_of);
    sheet->read_in = bw_arena_items(scratch, sheet->width, sizeof *sheet->read_in);
    sheet->cell_of = bw_arena_items(scratch, columns->count, sizeof *sheet->cell_of);
    sheet->has_cells = bw_arena_items(scratch, columns->node_count, sizeof *sheet->has_cells);
    sheet->opening = bw_arena_items(scratch, columns->node_count, sizeof *sheet->opening);
    sheet->values = bw_arena_items(scratch, columns->count, sizeof *sheet->values);
    if (!sheet->values || !sheet->headings || !sheet->column_of || !sheet->read_in ||
        !sheet->cell_of || !sheet->has_cells || !sheet->opening)
        return bw_out_of_memory(&sheet->error->cause);
    for (size_t i = 0; i < columns->count; i++)
        sheet->cell_of[i] = BW_NONE;
    for (size_t cell = 0; cell < sheet->width; cell++) {
        const bw_status status = bind_heading(sheet, cell);
        if (status != BW_OK) {
            sheet->error->line = sheet->rows.line;
            sheet->error->column = cell + 1;
            return status;
        }
    }
    for (size_t i = columns->node_count, nearest = BW_NONE; i-- > 0;) {
        if (bw_sheet_has(sheet, columns->nodes[i].column))
            nearest = i;
        sheet->has_cells[i] = nearest < columns->nodes[i].end;
    }
    return BW_OK;
}

static size_t count_columns(const bw_sheet *sheet, size_t index, size_t *seen, size_t mark) {
    size_t count = 0;
    for (size_t i = index; i < sheet->columns.nodes[index].end; i++) {
        const size_t column = sheet->columns.nodes[i].column;
        if (bw_sheet_has(sheet, column) && seen[sheet->cell_of[column]] != mark) {
            seen[sheet->cell_of[column]] = mark;
            count++;
        }
    }
    return count;
}

/* A sheet whose columns all belong to one case of a switch says nothing about other records. */
static const bw_type *sole_case(const bw_sheet *sheet) {
    const bw_node *nodes = sheet->columns.nodes;
    size_t index = 0;
    if (nodes[0].shape->kind != BW_KIND_SWITCH) {
        for (index = 1; index < nodes[0].end; index = nodes[index].end) {
            if (nodes[index].shape->kind == BW_KIND_SWITCH && nodes[index].item == BW_NONE)
                break;
        }
    }
    if (index == nodes[0].end || !sheet->has_cells[index])
        return NULL;
    /* No line has these numbers, so the marks mean nothing to the rows. */
    const size_t all = count_columns(sheet, index, sheet->read_in, BW_NONE - index);
    const bw_type *sole = NULL;
    size_t fitting = 0;
    for (size_t i = index + 1; i < nodes[index].end; i = nodes[i].end) {
        if (count_columns(sheet, i, sheet->read_in, BW_NONE - i) == all) {
            sole = nodes[i].shape->type;
            fitting++;
        }
    }
    return fitting == 1 ? sole : NULL;
}

/* Headings alone would take the first of two tables that are alike. A name that the schema no
 * longer has leaves it to them. */
static bw_status follow_table(opener *open, const bw_table *tables, void *root, bw_str remark) {
    bw_sheet *sheet = open->sheet;
    bw_error *error = &sheet->error->cause, ignored;
    const char *name = bw_arena_copy(&sheet->scratch, remark.data, remark.size);
    bw_table_choice named;
    const bw_status status =
        name ? bw_table_choose(sheet->text, tables, name, root, &named, &sheet->scratch, &ignored)
             : BW_ERROR_MEMORY;
    if (status != BW_OK)
        return status == BW_ERROR_MEMORY ? bw_out_of_memory(error) : BW_OK;
    for (size_t i = 0; i < open->tables.count; i++) {
        open->best.columns = (const bw_columns *)open->tables.items + i;
        if (open->best.columns->table == named.table)
            return BW_OK;
    }
    return bw_error_set(error, BW_ERROR_TEXT,
                        "this is a sheet of `%s`; give that as --table, or leave the option out",
                        bw_excerpt_of(remark).text);
}

static bw_status follow_remarks(opener *open, const bw_table *tables, void *root) {
    bw_sheet *sheet = open->sheet;
    for (size_t i = 0; i < sheet->rows.count; i++) {
        bw_str heading = bw_trimmed(sheet->rows.cells[i]);
        const bw_remarks remarks = bw_heading_remarks(&heading);
        if (remarks.table.size > 0)
            BW_PASS(follow_table(open, tables, root, remarks.table));
        if (remarks.encoding.size > 0 && !sheet->text->encoding)
            return bw_error_set(&sheet->error->cause, BW_ERROR_TEXT,
                                "this sheet was exported with --encoding %s; give that here too, "
                                "or its text would be stored in another charset",
                                bw_excerpt_of(remarks.encoding).text);
    }
    return BW_OK;
}

bw_status bw_sheet_open(bw_sheet *sheet, const bw_table *tables, void *root) {
    const bw_bytes bytes = sheet->source->bytes;
    opener open = {.sheet = sheet};
    bw_dialect start = {{bytes.data ? (const char *)bytes.data : "", bytes.size}, 1, ','};
    BW_PASS(decode(sheet, &start.rest));
    BW_PASS(list_tables(&open, tables, root));
    BW_PASS(find_headings(&open, start));
    sheet->dialect = open.best.dialect;
    BW_PASS(check_title(sheet, start, open.best.filled));
    bw_rows_open(&sheet->rows, sheet->dialect, true);
    sheet->is_open = true;
    BW_PASS(bw_rows_next(&sheet->rows, sheet->error));
    BW_PASS(follow_remarks(&open, tables, root));
    sheet->columns = *open.best.columns;
    sheet->choice.table = sheet->columns.table;
    BW_PASS(bind_headings(sheet));
    if (!sheet->options->table && sheet->choice.table->parent)
        sheet->choice.only_type = sole_case(sheet);
    return BW_OK;
}
