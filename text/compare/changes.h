/* The walk that finds what changed from one tree to another. `diff` prints what it finds,
 * `diff --patch` writes it down, and `merge` makes the same changes in a third tree. */
#ifndef BYTEWRIGHT_TEXT_COMPARE_CHANGES_H
#define BYTEWRIGHT_TEXT_COMPARE_CHANGES_H

#include "align.h"
#include "lines.h"

enum { BW_BEFORE, BW_AFTER };

/* The two versions of a list that has changed. */
typedef struct bw_versions {
    bw_records records[2];
    bw_alignment alignment;
    bool reordered;

    /* For an item that is added or moved: the old index of the nearest item before it that is
     * neither, or BW_NONE; and whether there is no such item after it. */
    size_t anchor;
    bool at_end;
} bw_versions;

/* A field or an item on the way to a change. It lasts while the walk is inside it. */
typedef struct bw_place {
    struct bw_place *parent; /* of an item, its field; NULL for a field of the root */
    bw_path path;            /* with the new index, unless the item is removed */
    bw_side sides[2];
    const bw_type *type; /* that has the field */
    void *owners[2];
    size_t index;      /* of an item, the old one; otherwise, or if it is added, BW_NONE */
    bw_versions *list; /* of a list, and of its items */
    void *note;        /* the visitor's; starts as NULL */
} bw_place;

/* What text calls the place's field on one side. */
static inline const bw_field *bw_place_name(const bw_place *place, size_t side) {
    return bw_shown_as(place->type, place->path.field, place->owners[side]);
}

typedef enum bw_change {
    BW_CHANGE_VALUE,
    BW_CHANGE_LIST, /* comes before the changes of its items, which BW_ABSENT skips */
    BW_CHANGE_ADD,
    BW_CHANGE_REMOVE,
    BW_CHANGE_MOVE
} bw_change;

typedef bw_status (*bw_change_visitor)(void *user, bw_change change, bw_place *place);

/* The hint for the bytes behind a single value, or NULL. It changes with the value, and the walk
 * then visits only that. */
const bw_field *bw_tail_of(const bw_type *type, const bw_field *field);

/* Visits the changes in file order. Where data lies in the file is no change. */
bw_status bw_changes_visit(const bw_type *type, bw_tree before, bw_tree after, bw_pairing pairing,
                           bw_change_visitor visit, void *user, bw_error *error);

#endif
