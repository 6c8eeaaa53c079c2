/* The model's files and sheets, written from docs/sheets.md. */
#include "model.h"

#include "harness.h"

#include <stdio.h>
#include <string.h>

static model_list *list_of(model *file, int record) {
    return &file->records[file->records[record].parent].lists[file->records[record].list];
}

int model_index(const model *file, int record) {
    const model_record *at = &file->records[record];
    int index = 0;
    while (file->records[at->parent].lists[at->list].items[index] != record)
        index++;
    return index;
}

static void unlink_record(model *file, int record) {
    model_list *list = list_of(file, record);
    for (int i = model_index(file, record); i + 1 < list->count; i++)
        list->items[i] = list->items[i + 1];
    list->count--;
}

static void link_record(model *file, int record, int parent, int list, int index) {
    file->records[record].parent = parent;
    file->records[record].list = list;
    model_list *items = list_of(file, record);
    ck_assert(items->count < MOST_ITEMS);
    index = index < 0 ? items->count : index;
    for (int i = items->count++; i > index; i--)
        items->items[i] = items->items[i - 1];
    items->items[index] = record;
}

int model_add(model *file, int parent, int list, int index, int name, int value, int unnamed) {
    ck_assert(file->count < MOST_RECORDS);
    const int record = file->count++;
    file->records[record] = (model_record){
        .level = file->records[parent].level + 1, .name = name, .value = value, .unnamed = unnamed};
    link_record(file, record, parent, list, index);
    return record;
}

int model_copy(model *file, int source, int parent, int list, int index) {
    const model_record old = file->records[source];
    const int copy = model_add(file, parent, list, index, old.name, old.value, old.unnamed);
    for (int i = 0; i < 2; i++) {
        for (int j = 0; j < old.lists[i].count; j++)
            model_copy(file, old.lists[i].items[j], copy, i, -1);
    }
    return copy;
}

void model_remove(model *file, int record) {
    for (model_list *list = file->records[record].lists; list < file->records[record].lists + 2;
         list++) {
        while (list->count > 0)
            model_remove(file, list->items[0]);
    }
    unlink_record(file, record);
    file->records[record].is_gone = true;
}

static const char *name_of(int name, char *room) {
    return memcpy(room, (char[]){(char)('a' + name / 26), (char)('a' + name % 26), 0}, 3);
}

static uint8_t *write_record(const model *file, int record, uint8_t *out) {
    const model_record *at = &file->records[record];
    if (at->level == SCHOOLS)
        *out++ = (uint8_t)at->name;
    if (at->level == TECHNIQUES)
        out += strlen(name_of(at->name, (char *)out));
    if (at->level > 0) {
        *out++ = (uint8_t)at->value;
        *out++ = (uint8_t)at->unnamed;
    }
    for (int i = 0; i < (at->level == SCHOOLS ? 2 : at->level < MOVES); i++) {
        if (at->level > 0)
            *out++ = (uint8_t)at->lists[i].count;
        for (int j = 0; j < at->lists[i].count; j++)
            out = write_record(file, at->lists[i].items[j], out);
    }
    return out;
}

size_t model_bytes(const model *file, uint8_t *bytes) {
    return (size_t)(write_record(file, 0, bytes) - bytes);
}

static void export_below(const model *file, int record, model_sheet *sheet) {
    const model_record *at = &file->records[record];
    if (at->level == sheet->level)
        sheet->rows[sheet->count++] = (model_row){
            record, at->parent, at->list, at->name, at->value, model_index(file, record), 0, 0, ""};
    for (int i = 0; i < 2 && at->level < sheet->level; i++) {
        for (int j = 0; j < at->lists[i].count; j++)
            export_below(file, at->lists[i].items[j], sheet);
    }
}

void model_export(const model *file, int level, model_sheet *sheet) {
    sheet->level = level;
    sheet->count = 0;
    export_below(file, 0, sheet);
}

const char *model_spell(const model *then, const model_sheet *sheet, bool stamps) {
    static const char *const headings[] = {
        "id,rank.value", "id,_list,_index,name,weight.value",
        "id,techniques._list,techniques._index,_index,kind.value"};
    static const char *const lists[] = {"attacks", "evades"};
    static char texts[3][MOST_ROWS * 128];
    char *text = texts[sheet->level - 1], name[3];
    char *out = text + sprintf(text, "%s%s%s\n", headings[sheet->level - 1],
                               stamps && sheet->level == MOVES ? ",techniques.name" : "",
                               stamps ? ",_row" : "");
    for (const model_row *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        const model_record *parent = &then->records[row->parent];
        char index[16] = "";
        if (row->index >= 0)
            sprintf(index, "%d", row->index);
        if (sheet->level == SCHOOLS)
            out += sprintf(out, "%d,%d", row->name, row->value);
        else if (sheet->level == TECHNIQUES)
            out += sprintf(out, "%d,%s,%s,%s,%d", parent->name, lists[row->list], index,
                           name_of(row->name, name), row->value);
        else
            out += sprintf(out, "%d,%s,%d,%s,%d", then->records[parent->parent].name,
                           lists[parent->list], model_index(then, row->parent), index, row->value);
        if (stamps && sheet->level == MOVES)
            out += sprintf(out, ",%s", name_of(row->adopter ? row->adopter : parent->name, name));
        out += sprintf(out, "%s%s\n", stamps ? "," : "", stamps ? row->stamp : "");
    }
    return text;
}

typedef struct importing {
    model *file;
    const model *then;
    const model_sheet *sheet;
    bool is_record[MOST_ROWS]; /* and not a copy of it */
    int parents[MOST_ROWS], results[MOST_ROWS];
} importing;

static bool is_moved(const importing *job, const model_row *row) {
    const model_record *was = &job->then->records[row->origin];
    return row->adopter || row->parent != was->parent || row->list != was->list;
}

static int unlikeness(const importing *job, const model_row *row) {
    const model_record *was = &job->then->records[row->origin];
    return 4 * is_moved(job, row) + 2 * (row->name != was->name) + (row->value != was->value);
}

/* Gives, by record, one more than the number of the row that stands for it. */
static void find_records(importing *job, bool prune, int *row_of) {
    const model_row *rows = job->sheet->rows;
    for (int i = 0; i < job->sheet->count; i++) {
        int *best = &row_of[rows[i].origin];
        if (rows[i].origin &&
            (!*best || unlikeness(job, &rows[i]) < unlikeness(job, &rows[*best - 1])))
            *best = i + 1;
    }
    bool renumbers = true;
    const model_list *schools = &job->file->records[0].lists[0];
    for (int i = 0; i < schools->count; i++)
        renumbers = renumbers && row_of[schools->items[i]];
    for (int i = 0; i < job->sheet->count; i++)
        job->is_record[i] = row_of[rows[i].origin] == i + 1 &&
                            (job->sheet->level > SCHOOLS || renumbers || prune ||
                             rows[i].name == job->then->records[rows[i].origin].name);
}

static int parent_of(const importing *job, const model_row *row) {
    for (int i = job->then->count; row->adopter && i < job->file->count; i++) {
        const model_record *at = &job->file->records[i];
        if (at->level == TECHNIQUES && at->name == row->adopter && !at->is_gone)
            return i;
    }
    return row->adopter || job->file->records[row->parent].is_gone ? -1 : row->parent;
}

static bool is_beside(const importing *job, int first, int second) {
    return job->results[first] && job->parents[first] == job->parents[second] &&
           job->sheet->rows[first].list == job->sheet->rows[second].list;
}

/* After the row above, or else before the next that stays, or else at the end. */
static int place_of(const importing *job, int row) {
    for (int i = row - 1; job->sheet->level > SCHOOLS && i >= 0; i--) {
        if (is_beside(job, i, row))
            return model_index(job->file, job->results[i]) + 1;
    }
    for (int i = row + 1; job->sheet->level > SCHOOLS && i < job->sheet->count; i++) {
        if (is_beside(job, i, row))
            return model_index(job->file, job->results[i]);
    }
    return -1;
}

static bool differ(const model_record *record, int name, int value) {
    return record->name != name || record->value != value;
}

static void swap_places(model *file, int first, int second) {
    int *one = &list_of(file, first)->items[model_index(file, first)];
    int *other = &list_of(file, second)->items[model_index(file, second)];
    *one = second;
    *other = first;
}

/* A row that equals a record beside its own may pass for that one's. */
static bool has_equal(const model *file, const model_record *record, const model_row *row) {
    const model_list *list = &file->records[record->parent].lists[record->list];
    for (int i = 0; i < list->count; i++) {
        if (!differ(&file->records[list->items[i]], row->name, row->value))
            return true;
    }
    return false;
}

static bool take_stock(importing *job, bool together) {
    model *file = job->file;
    for (int i = 0; i < job->sheet->count; i++) {
        const model_row *row = &job->sheet->rows[i];
        const model_record *now = &file->records[row->origin];
        const model_record *was = &job->then->records[row->origin];
        job->parents[i] = parent_of(job, row);
        if (job->parents[i] < 0 || now->is_gone) {
            job->parents[i] = -1;
            if (!together && (!job->is_record[i] || unlikeness(job, row) > 0 || row->partner))
                return false;
            continue;
        }
        if (job->is_record[i] && differ(now, was->name, was->value) &&
            differ(now, row->name, row->value)) {
            job->parents[i] = -1;
            const bool may_have_copy = file->count > job->then->count && unlikeness(job, row) == 0;
            if (!has_equal(file, now, row) && !may_have_copy)
                return false;
            continue;
        }
        if (job->is_record[i] && !is_moved(job, row))
            job->results[i] = row->origin;
        if (row->partner > row->origin && !file->records[row->partner].is_gone)
            swap_places(file, row->origin, row->partner);
        for (model_list *old = file->records[job->parents[i]].lists; row->adopter && old->count;)
            model_remove(file, old->items[0]);
    }
    return true;
}

bool model_import(model *file, const model *then, const model_sheet *sheet, bool prune,
                  bool together) {
    importing job = {.file = file, .then = then, .sheet = sheet};
    int row_of[MOST_RECORDS] = {0};
    find_records(&job, prune, row_of);
    if (!take_stock(&job, together))
        return false;
    for (int i = 0; i < sheet->count; i++) {
        const model_row *row = &sheet->rows[i];
        if (job.parents[i] < 0 || job.results[i])
            continue;
        if (job.is_record[i])
            unlink_record(file, row->origin);
        const int index = place_of(&job, i);
        if (job.is_record[i])
            link_record(file, row->origin, job.parents[i], row->list, index);
        job.results[i] = job.is_record[i] ? row->origin
                         : row->origin
                             ? model_copy(file, row->origin, job.parents[i], row->list, index)
                             : model_add(file, job.parents[i], row->list, index, 0, 0, 0);
    }
    for (int i = 0; i < sheet->count; i++) {
        if (job.results[i]) {
            file->records[job.results[i]].name = sheet->rows[i].name;
            file->records[job.results[i]].value = sheet->rows[i].value;
        }
    }
    for (int i = 1; prune && i < then->count; i++) {
        const model_record *now = &file->records[i], *was = &then->records[i];
        if (now->level != sheet->level || now->is_gone || row_of[i])
            continue;
        if (differ(now, was->name, was->value))
            return false;
        model_remove(file, i);
    }
    return true;
}
