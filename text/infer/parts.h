/* Where the values of a tree lie in the file that it was read from.
 *
 * No reader records that. But strings, byte arrays and hints point into the file, and numbers have
 * known widths, so a place follows from the nearest pointer before it. That finds one record among
 * millions without a look at the others. Inside processed data the places mean nothing, which can
 * hide a relation and cannot invent one. */
#ifndef BYTEWRIGHT_TEXT_INFER_PARTS_H
#define BYTEWRIGHT_TEXT_INFER_PARTS_H

#include "changed_bytes.h"
#include "reflect/support.h"

enum { BW_CHART_NOTES = 16 };

/* One file with its tree. */
typedef struct bw_chart {
    bw_bytes file;
    const bw_changes *changes; /* NULL if there is no other version of the file */
    bw_arena *arena;           /* the tree's */
    bw_shape shape;
    uint64_t work;  /* steps left, so that no file takes more than linear time */
    bool exhausted; /* there was no memory to read a view */
    struct bw_chart_note {
        const void *items;
        size_t count;
        uint64_t end;
    } notes[BW_CHART_NOTES]; /* where the first `count` items of a list end */
} bw_chart;

/* A field, an item, or the unread end of a stream. */
typedef struct bw_part {
    bw_chart *chart;
    const struct bw_part *owner; /* the struct that has it; NULL for the root */
    bw_path path;
    bw_items items;
    bw_value value;    /* resolved; NULL data for a whole list */
    size_t start, end; /* in the file */
    bool positioned;
    bool closed; /* a view that is yet to be read, and has no value or place */

    /* It stands for the items of a list whose field `selector` is `kind`, and `items` has their
     * count. Or it is the item that has the same index as the number under test. */
    const bw_field *selector;
    uint64_t kind;
    bool parallel;

    struct bw_part *parts; /* the search keeps those of a struct here, or the kinds of a list */
    size_t part_count;

    const bw_field *next;
    uint64_t cursor; /* in bits: where `next` starts */
} bw_part;

/* Starts a chart, and gives its root. */
bw_part bw_chart_start(bw_chart *chart, const bw_type *type, bw_tree tree, bw_bytes file,
                       const bw_changes *changes);

/* Gives the chart its whole allowance of work again. */
void bw_chart_refresh(bw_chart *chart);

/* Takes work from the allowance, and says whether there was that much. */
bool bw_chart_spend(bw_chart *chart, uint64_t work);

/* Steps through the parts of a struct. Start with `part->next` NULL. */
bool bw_part_next(const bw_part *owner, bw_part *part);

/* Reads a closed view. False if it is absent, unreadable or not in the file. */
bool bw_part_open(bw_part *part);

bw_part bw_part_item(const bw_part *list, size_t index);

/* The first item from `index` on that has changed, or BW_NONE. */
size_t bw_part_changed_item(const bw_part *list, size_t index);

/* The integer that selects what the items of a list hold, or NULL; and its value in one item. */
const bw_field *bw_part_selector(const bw_part *list);
uint64_t bw_part_kind(const bw_part *list, const bw_field *selector, size_t index);

/* The items of one kind, from the first to the last. False if there are none. */
bool bw_part_select(const bw_part *list, const bw_field *selector, uint64_t kind, bw_part *chosen);

/* Whether it is a byte array that came out of a `process`. */
bool bw_part_is_unpacked(const bw_part *part);

/* Its items, or the bytes that it unpacks to. */
size_t bw_part_count(const bw_part *part);

static inline bool bw_part_is_list(const bw_part *part) {
    return part->owner && part->path.field->repeat != BW_SINGLE && part->path.index == BW_NONE;
}

#endif
