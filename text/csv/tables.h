/* The tables that a type offers: each list, with the lists beside it that hold the same type. */
#ifndef BYTEWRIGHT_TEXT_CSV_TABLES_H
#define BYTEWRIGHT_TEXT_CSV_TABLES_H

#include "../common/tree.h"

#include <bytewright/sink.h>

/* Whether sheets show a field. */
static inline bool bw_is_tabled(const bw_field *field) {
    return bw_is_data(field) || (field->flags & BW_FIELD_TABLE);
}

/* The way from a record, through single fields, to a struct inside it. */
typedef struct bw_route {
    const struct bw_route *previous; /* NULL at the record itself */
    const bw_field *field;
    const bw_type *type; /* which a switch has to hold for the route to exist */
} bw_route;

/* The first table is the root, as one record. The others follow, outermost first. */
typedef struct bw_table {
    struct bw_table *next;
    const struct bw_table *parent;
    size_t depth;
    const char *name;
    const bw_route *route; /* from a record of the parent to the owner of the lists */
    const bw_field **lists;
    size_t list_count;
    const bw_shape *shape;      /* of a record */
    const bw_field *key;        /* NULL when records go by position */
    const bw_shape *name_shape; /* of a record's first string; NULL if it has none */
    bool has_lists;             /* its records hold more than a row shows */
} bw_table;

/* A table, or the part of one that a name picks. */
typedef struct bw_table_choice {
    const bw_table *table;
    const bw_field *only_list;
    const bw_type *only_type; /* records that are, or directly hold, this case of a switch */
    bw_str condition;         /* with its brackets, or empty */
    const struct bw_table_choice *outer; /* the part of a table further out that they lie in */
} bw_table_choice;

bw_status bw_tables_find(const bw_type *root, const bw_table **tables, bw_arena *scratch,
                         bw_error *error);

/* A type id in the English plural, in the arena; NULL when there is no memory. */
const char *bw_plural(const char *id, bw_arena *arena);

/* Whether an array is small enough to be spread over columns. */
bool bw_array_flattens(const bw_field *field);

/* Whether a record passes a choice's `only_type`. */
bool bw_choice_takes(const bw_table_choice *choice, void *record);

/* The struct that has a table's lists, given a record of its parent; NULL if it has none. */
void *bw_table_owner(const bw_table *table, void *parent_record);

/* How many records a choice has, whatever its conditions say. */
size_t bw_choice_count(const bw_table_choice *choice, void *root);

/* Whether another table has the same name, or records with the same fields. */
bool bw_table_has_twin(const bw_table *tables, const bw_table *table);

/* Writes a name that means just this table. */
void bw_table_spell(bw_sink *sink, const bw_table *table);

/* The table of that name or path, or with NULL the main one. The choice points into `name`. */
bw_status bw_table_choose(bw_text *text, const bw_table *tables, const char *name, void *root,
                          bw_table_choice *choice, bw_arena *scratch, bw_error *error);

#endif
