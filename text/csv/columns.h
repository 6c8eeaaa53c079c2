/* The columns that a table can have, and where each lies in a record. */
#ifndef BYTEWRIGHT_TEXT_CSV_COLUMNS_H
#define BYTEWRIGHT_TEXT_CSV_COLUMNS_H

#include "census.h"
#include "reflect/map.h"

/* One value of a record. Nodes are in preorder: a struct's fields or a switch's cases follow it. */
typedef struct bw_node {
    const bw_field *field; /* NULL for the record itself and for a case */
    const bw_shape *shape;
    size_t offset; /* from the struct or switch that it lies in */
    size_t item;   /* in an array, or BW_NONE */
    size_t column; /* BW_NONE unless it is a scalar */
    size_t end;    /* the node after its last descendant */
    bool left_out; /* a whole field that is too large to spread, or that contains itself */
} bw_node;

/* The columns that say which record a row is, at one depth; BW_NONE for those it cannot have. */
typedef struct bw_level {
    const bw_table *table;
    size_t list, key, occurrence, name, index;
} bw_level;

/* Columns that hold values come first, and those of `levels` after them, but for the table's own
 * key, which is a value. Cases of a switch share the columns that they name alike. */
typedef struct bw_columns {
    const bw_table *table;
    const bw_node *nodes;
    size_t node_count;
    const bw_str *headings; /* each ends in a NUL */
    size_t count, value_count;
    bw_map by_heading;
    bw_level *levels; /* by depth. The table's own `name` is a value, too */
    size_t stamp;     /* `_row` */
} bw_columns;

bw_status bw_columns_make(bw_columns *columns, const bw_table *table, bw_arena *scratch,
                          bw_error *error);

/* Gives, by column, the values of a record; NULL data for those that it lacks, and for value
 * instances other than stand-ins. `cell_of` is BW_NONE for the columns that a sheet lacks, or is
 * NULL. */
void bw_columns_gather(const bw_columns *columns, void *record, const size_t *cell_of,
                       bw_value *values);

/* A digest of those of the values whose entry in `cell_of` is not BW_NONE. */
bw_digest bw_columns_digest(const bw_columns *columns, const bw_value *values,
                            const size_t *cell_of);

/* Follows `_row` in a sheet of the records that pass a condition, so that it still says so after
 * all its rows have been deleted. */
#define BW_PART_SUFFIX ".part"

/* After that, the heading says what an import could not tell from the rest: `@` and the table, if
 * another is like it, and `~` and the `--encoding` of the export. Either may be empty. */
typedef struct bw_remarks {
    bw_str table, encoding;
} bw_remarks;

/* Cuts them off a heading. */
bw_remarks bw_heading_remarks(bw_str *heading);

/* What a heading names. */
typedef struct bw_heading {
    size_t column; /* BW_NONE if there is none, or several */
    bool ambiguous, is_part;
    const bw_field *only_list; /* from a heading such as `LIST._index` */
    const char *former, *id;   /* a former name that it used, and the present one */
} bw_heading;

/* Letter case and punctuation do not count, and the structs that lead to a field may be left out.
 */
bw_heading bw_heading_find(const bw_columns *columns, bw_str heading);

/* Sets BW_ERROR_TEXT for a heading that names no column, with the reason or a suggestion. */
bw_status bw_heading_unknown(const bw_columns *columns, bw_str heading, bw_error *error);

#endif
