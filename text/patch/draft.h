/* A draft collects the changes of several authors to one file, and finds those that conflict. A
 * merge has two authors, and `apply` has one for each patch.
 *
 * It keeps the original tree beside the one that it edits, and a node for each field and item that
 * a change has reached. Values are stored at once. Lists keep their items where they are until the
 * draft is finished, so that every author can go on naming items as the original has them.
 *
 * draft.c has nodes and values, draft_list.c the order of lists, conflict.c what is said and done
 * about a conflict, and twins.c, unique.c and departures.c those that show only in the result. */
#ifndef BYTEWRIGHT_TEXT_PATCH_DRAFT_H
#define BYTEWRIGHT_TEXT_PATCH_DRAFT_H

#include "../compare/identity.h"
#include "../compare/lines.h"

#include <bytewright/compare.h>
#include <bytewright/save.h>

/* Authors are numbered in the order in which they come. The first made the tree that is edited. */
enum { BW_NOBODY, BW_FIRST_AUTHOR };

/* An item's neighbours. Each item has a slot: those of the original come first, by index; the next
 * stands for both ends of the list, and added ones follow. */
typedef struct bw_link {
    size_t previous, next;
    struct bw_node *node; /* NULL until a change reaches it */
} bw_link;

typedef struct bw_roster {
    bw_list slots;
    size_t ends;           /* the slot of the ends, and so the count in the original */
    bw_items original;     /* or as the list first was, if the original does not have it */
    const size_t *indices; /* of each original item in the edited tree; NULL if the same */
    size_t sorter;         /* who has moved items */
    bool rearranged, order_disputed;
    struct bw_outlook *outlooks; /* for the selectors of patches */
} bw_roster;

/* The root, a field, or an item of a list or array. */
typedef struct bw_node {
    bw_path path;
    bw_value key; /* for the path */
    struct bw_node *parent, *children, *sibling;
    bw_roster *roster; /* of a whole list or array, once an item has been reached */

    /* In the edited tree: the struct that has the field, and the member or item. */
    const bw_type *type;
    void *owner, *data;
    void *original; /* the member or item in the original, or NULL */
    bool held;      /* it has a value; an item that is removed has none */

    size_t author, earlier; /* the last two who changed it, or something inside it */
    bool stored;            /* its whole value was replaced */
    bool pending;           /* `data` does not show all the changes inside it yet */

    /* An item. */
    size_t slot, index; /* `index` is that in the edited tree, or BW_NONE */
    size_t adder, remover, second_remover, placer;
    bool deliberate; /* its adder knew of the other records that it resembles */
    bool unsure;     /* its adder may have known of them */
    bool agreed;     /* another author added the same */
    bool moved;
    struct bw_node *leader, *last_follower; /* what it was put behind, and what was put behind it */
} bw_node;

typedef struct bw_draft {
    bw_lines conflicts;
    bw_favour favour;
    const char *const *names; /* by author */
    size_t author;            /* whose changes come now */
    bool may_follow;          /* they may have been made with the earlier ones in sight */
    bw_arena *arena, *original_arena, scratch;
    bw_edits *edits; /* gets the numbers that one author set; may be NULL */
    bw_shape root_shape;
    bw_node root;
    size_t made, unneeded; /* changes, and those that the tree already had */
    size_t unsettled;      /* conflicts that the favour could not decide */
} bw_draft;

/* --- draft.c --- */

/* The caller has set the members up to `edits`. */
void bw_draft_start(bw_draft *draft, const bw_type *type, void *original, void *edited);

/* Settles and rearranges the lists, unless `so_far` is a failure, and frees the draft. */
bw_status bw_draft_finish(bw_draft *draft, bw_status so_far, bw_merged *result);

/* The value of a node that is neither a whole list nor a whole array; NULL data for those. */
bw_value bw_node_value(const bw_draft *draft, const bw_node *node);
bw_side bw_node_side(const bw_node *node);

/* The node of a field of the struct that `parent` holds. */
bw_status bw_draft_field(bw_draft *draft, bw_node *parent, const bw_field *field, bw_node **node);

/* Notes that the present author has changed a node. */
void bw_draft_touch(const bw_draft *draft, bw_node *node, bool pending);

/* Another author who has changed a node, or BW_NOBODY. */
size_t bw_draft_rival(const bw_draft *draft, const bw_node *node);

/* Whether a node has a value, which lies in `arena`, and no rival's change is pending in it. */
bw_status bw_draft_has(bw_draft *draft, const bw_node *node, bw_side value, bw_arena *arena,
                       bool *has);

/* Whether a change may go ahead: the node has the value `was`; or, if that is NULL, nobody else has
 * changed it. Otherwise it is a conflict with `to`, and the favour decides. */
bw_status bw_draft_allows(bw_draft *draft, bw_node *node, const bw_side *was, bw_side to,
                          bool *allowed);

/* Gives a node a value, whose memory the tree then shares, if that is allowed. */
bw_status bw_draft_set(bw_draft *draft, bw_node *node, const bw_side *was, bw_side to);

/* Notes that a node has been given a whole value, and forgets its parts. */
void bw_draft_replaced(const bw_draft *draft, bw_node *node);

/* Takes back the changes to a node that is not a whole list or array. */
bw_status bw_draft_restore(bw_draft *draft, bw_node *node);

/* --- draft_list.c --- */

static inline bw_link *bw_link_at(const bw_roster *roster, size_t slot) {
    return (bw_link *)roster->slots.items + slot;
}

/* Gives a whole list or array its roster, if it has none yet. `indices` is as in bw_roster. */
bw_status bw_draft_roster(bw_draft *draft, bw_node *list, const size_t *indices);

/* The node of a slot; for `ends`, one that can only be followed. */
bw_status bw_draft_item(bw_draft *draft, bw_node *list, size_t slot, bw_node **node);

/* These two put an item behind `leader` and what has been put there before; with NULL, last. */
bw_status bw_draft_add(bw_draft *draft, bw_node *list, bw_node *leader, void *item, bw_node **node);
bw_status bw_draft_move(bw_draft *draft, bw_node *item, bw_node *leader);

bw_status bw_draft_remove(bw_draft *draft, bw_node *item, const bw_side *was);

/* Gives the list in the tree the items of its roster. */
bw_status bw_draft_arrange(bw_draft *draft, bw_node *list);

/* --- conflict.c --- */

/* An author, and the value that it wants. */
typedef struct bw_claim {
    size_t author;
    bw_side side;
} bw_claim;

/* Reports `PATH: conflict: base B, FIRST X, SECOND Y`. `base` may be NULL. */
bw_status bw_conflict(bw_draft *draft, const bw_path *path, const bw_side *base, bw_claim first,
                      bw_claim second);

/* Reports `PATH: conflict: FIRST and SECOND WORDS`. */
bw_status bw_conflict_in_words(bw_draft *draft, const bw_path *path, size_t first, size_t second,
                               const char *words);

/* A switch's case and the fields that select it are won and lost together. */
bw_status bw_restore_selectors(bw_draft *draft, const bw_node *node, size_t loser);

/* Takes an added item out again, or restores any other node. */
bw_status bw_draft_withdraw(bw_draft *draft, bw_node *node);

/* --- twins.c, unique.c and departures.c --- */

/* Finds the records of a list that different authors have made the same. */
bw_status bw_settle_twins(bw_draft *draft, bw_node *list);

/* Finds the values that different authors have given to `-bw-unique` fields, in the whole tree. */
bw_status bw_settle_unique_fields(bw_draft *draft);

/* Finds the records that one author moved to another list, and another elsewhere or away. */
bw_status bw_settle_departures(bw_draft *draft);

#endif
