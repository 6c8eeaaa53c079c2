/* What the parts of `apply` share. patch_reader.c reads a patch and checks its form, patch_path.c
 * and patch_select.c find what its paths name, patch_value.c builds its values, and patch_apply.c
 * makes its changes in a draft. */
#ifndef BYTEWRIGHT_TEXT_PATCH_PATCHING_H
#define BYTEWRIGHT_TEXT_PATCH_PATCHING_H

#include "../document/events.h"
#include "draft.h"
#include "file_mark.h"
#include "finder.h"

#include <bytewright/patches.h>

/* A value in a patch. Its meaning depends on the file, so it is kept as it was written. */
typedef struct bw_piece {
    bw_event event;
    bw_str key, text;
    bw_mark mark;
    struct bw_piece *first, *next; /* its entries, and the one after it */
    size_t count;
} bw_piece;

typedef enum bw_verb { BW_VERB_SET, BW_VERB_ADD, BW_VERB_REMOVE, BW_VERB_MOVE } bw_verb;

/* One entry of `changes`. What it lacks is NULL. */
typedef struct bw_order {
    bw_verb verb;
    const bw_piece *path, *was, *value, *after, *alike, *cases;
} bw_order;

/* What file a patch was made from, by its `base`. Another may be the result of earlier patches. */
typedef enum bw_descent { BW_UNSTATED, BW_THIS_FILE, BW_OTHER_FILE } bw_descent;

typedef struct bw_patching {
    bw_draft draft;
    bw_text *text;
    bw_fault fault;
    bw_source source;
    bw_arena pieces; /* lasts for a patch */
    bw_arena brief;  /* lasts for a change */
    bw_sink subject;
    bool foreign; /* the patch was made for another format */
    bw_descent descent;
    bw_file_mark file_mark;
    bool lossy;
    size_t dropped;
    bw_order order;
} bw_patching;

/* --- patch_reader.c --- */

typedef struct bw_patch_head {
    const bw_piece *format, *base, *encoding, *changes; /* all but the last may be NULL */
} bw_patch_head;

bw_status bw_patch_read(bw_patching *self, bw_patch_head *head);

/* Fills `self->order`. */
bw_status bw_patch_read_change(bw_patching *self, const bw_piece *change);

/* Gives `status`, and if that is a failure with no place yet, places it at a piece. */
bw_status bw_patch_blame(bw_patching *self, const bw_piece *piece, bw_status status);
bw_status bw_patch_refuse(bw_patching *self, const bw_piece *piece, const char *format, ...)
    BW_PRINTF(3, 4);

/* --- patch_value.c --- */

typedef enum bw_purpose {
    BW_FOR_TREE,  /* a new value, which is complete or has defaults */
    BW_FOR_WHOLE, /* an old one, to compare */
    BW_FOR_PART   /* an old one that need not name every field */
} bw_purpose;

/* Builds a value for a node, or with `as_item` for a new item of its list. */
bw_status bw_patch_value(bw_patching *self, const bw_node *node, bool as_item,
                         const bw_piece *piece, bw_purpose purpose, bw_side *side);

/* Passes over a value that has no place in this variant of the format, unless that is a loss. */
bw_status bw_patch_drop(bw_patching *self, const bw_piece *piece, bw_str name);

/* The field that a key names, if it holds data or kept bytes. NULL, with no error, if the key may
 * be that of another variant's field. A patch with a `base` may name a computed field too, which
 * was plain when `diff` wrote it, and is to be passed over. */
bw_status bw_patch_field(bw_patching *self, const bw_type *type, bw_str name, const bw_piece *piece,
                         const bw_field **field);

/* --- patch_select.c --- */

/* Some items of a list: from `first` on, those that were found, or with NULL numbers any. */
typedef struct bw_picked {
    bw_found found;
    size_t first;
    const size_t *slots; /* by number; NULL if they are the same */
} bw_picked;

/* The slot of one of them. */
static inline size_t bw_picked_at(bw_picked picked, size_t index) {
    index += picked.first;
    const size_t number = picked.found.numbers ? picked.found.numbers[index] : index;
    return picked.slots ? picked.slots[number] : number;
}

/* Unless `many`, it is a conflict, and BW_ABSENT, if a selector does not name just one item. */
bw_status bw_patch_pick(bw_patching *self, bw_node *list, bw_step *step, bool many,
                        bw_picked *picked);

/* The items that are known as `item` is: in the original, or after the earlier patches. */
bw_status bw_patch_alike(bw_patching *self, bw_node *list, bool in_original, void *item,
                         bw_identity identity, bw_picked *picked);

/* --- patch_path.c --- */

typedef bw_status (*bw_node_visitor)(bw_patching *self, bw_node *node);

/* Visits what the path of the present change names. What the file lacks is a conflict. */
bw_status bw_patch_visit(bw_patching *self, bw_node_visitor visit);

/* The item that `after` names, or NULL for the end. BW_ABSENT after a conflict. */
bw_status bw_patch_leader(bw_patching *self, bw_node *list, bw_node **leader);

/* Reports that the present change does not fit the file, which no favour but ours can settle. */
bw_status bw_patch_misfit(bw_patching *self, const char *format, ...) BW_PRINTF(2, 3);

#endif
