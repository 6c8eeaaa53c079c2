/* A model of dojo.ksy and of its sheets, in which every record has a serial number. Rows refer to
 * records by that, so the model never has to guess what the importer must work out. */
#ifndef TESTS_SHEETS_MODEL_H
#define TESTS_SHEETS_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SCHOOLS = 1, TECHNIQUES, MOVES };
enum { MOST_RECORDS = 512, MOST_ITEMS = 24, MOST_ROWS = 160, MOST_BYTES = 4096 };

typedef struct model_list {
    int count, items[MOST_ITEMS];
} model_list;

typedef struct model_record {
    int level, parent, list;
    int name, value, unnamed; /* the name is a school's id; a move has none */
    bool is_gone;
    model_list lists[2];
} model_record;

/* Record 0 is the root. */
typedef struct model {
    model_record records[MOST_RECORDS];
    int count;
} model;

typedef struct model_row {
    int origin;       /* 0 for a row that was typed */
    int parent, list; /* where the row puts its record */
    int name, value;
    int index;   /* the cell; -1 for none */
    int partner; /* the record whose index it was given, or 0 */
    int adopter; /* for a move: the name of the new technique that it is for, or 0 */
    char stamp[72];
} model_row;

typedef struct model_sheet {
    int level, count;
    model_row rows[MOST_ROWS];
} model_sheet;

int model_add(model *file, int parent, int list, int index, int name, int value, int unnamed);
int model_copy(model *file, int source, int parent, int list, int index);
void model_remove(model *file, int record);
int model_index(const model *file, int record);
size_t model_bytes(const model *file, uint8_t *bytes);

/* A row for each record of a level, in file order, without stamps. */
void model_export(const model *file, int level, model_sheet *sheet);

/* The sheet as text, with the cells for parents that it had in the file `then`. */
const char *model_spell(const model *then, const model_sheet *sheet, bool stamps);

/* Does what a sheet that was exported from `then` means. False if it can only be refused. With
 * `together`, the sheets of outer levels were applied in the same call. */
bool model_import(model *file, const model *then, const model_sheet *sheet, bool prune,
                  bool together);

#endif
