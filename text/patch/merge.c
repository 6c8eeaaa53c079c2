/* The three-way merge: a draft of our tree, in which our changes are noted and theirs are made. */
#include "../compare/changes.h"
#include "draft.h"
#include "reflect/equal.h"

enum { OURS = BW_FIRST_AUTHOR, THEIRS };

/* We removed or replaced what they changed a part of, so that is one conflict about all of it. */
static bw_status dispute(bw_draft *draft, bw_node *node, const bw_place *place) {
    const bw_side *base = &place->sides[BW_BEFORE], theirs = place->sides[BW_AFTER];
    if (node->remover == BW_NOBODY)
        return bw_draft_set(draft, node, base, theirs);
    bool allowed;
    BW_PASS(bw_draft_allows(draft, node, base, theirs, &allowed));
    node->held = allowed;
    node->data = theirs.items.data;
    return BW_OK;
}

/* The node of a place; NULL if it lies in one that has been disputed. A place notes its node, or
 * itself once it has been. */
static bw_status node_of(bw_draft *draft, bw_place *place, bool to_enter, bw_node **node) {
    *node = &draft->root;
    if (!place)
        return BW_OK;
    if (!place->note) {
        bw_node *parent;
        BW_PASS(node_of(draft, place->parent, true, &parent));
        if (parent)
            BW_PASS(place->index == BW_NONE ? bw_draft_field(draft, parent, place->path.field, node)
                                            : bw_draft_item(draft, parent, place->index, node));
        place->note = parent ? (void *)*node : place;
    }
    *node = place->note == place ? NULL : place->note;
    if (!*node || !to_enter || (!(*node)->stored && (*node)->remover == BW_NOBODY))
        return BW_OK;
    bw_node *disputed = *node;
    place->note = place;
    *node = NULL;
    return dispute(draft, disputed, place);
}

static bw_status place_item(bw_draft *draft, bw_change change, bw_place *place, bw_node **item) {
    bw_node *list, *leader = NULL;
    BW_PASS(node_of(draft, place->parent, true, &list));
    if (!list)
        return BW_OK;
    const size_t anchor = place->list->anchor, ends = place->list->alignment.count[BW_BEFORE];
    if (!place->list->at_end)
        BW_PASS(bw_draft_item(draft, list, anchor == BW_NONE ? ends : anchor, &leader));
    if (change == BW_CHANGE_ADD)
        return bw_draft_add(draft, list, leader, place->sides[BW_AFTER].items.data, item);
    BW_PASS(node_of(draft, place, false, item));
    return bw_draft_move(draft, *item, leader);
}

static bw_status note_ours(void *user, bw_change change, bw_place *place) {
    bw_draft *draft = user;
    bw_node *node = NULL;
    if (change == BW_CHANGE_ADD || change == BW_CHANGE_MOVE) {
        BW_PASS(place_item(draft, change, place, &node));
        if (node)
            node->index = place->path.index;
        return BW_OK;
    }
    BW_PASS(node_of(draft, place, false, &node));
    if (!node)
        return BW_OK;
    if (change == BW_CHANGE_LIST)
        return bw_draft_roster(draft, node, place->list->alignment.partner[BW_BEFORE]);
    if (change == BW_CHANGE_REMOVE)
        return bw_draft_remove(draft, node, NULL);
    bw_draft_replaced(draft, node);
    return BW_OK;
}

/* The bytes behind a string come with it. */
static void take_tail(const bw_node *node, const bw_place *place) {
    const bw_field *tail = bw_tail_of(place->type, place->path.field);
    if (tail && node->stored && node->author == THEIRS)
        memcpy(bw_member(tail, node->owner), bw_member(tail, place->owners[BW_AFTER]),
               bw_member_size(tail));
}

static bw_status make_theirs(void *user, bw_change change, bw_place *place) {
    bw_draft *draft = user;
    bw_node *node = NULL;
    if (change == BW_CHANGE_ADD || change == BW_CHANGE_MOVE)
        return place_item(draft, change, place, &node);
    BW_PASS(node_of(draft, place, change == BW_CHANGE_LIST, &node));
    if (!node || change == BW_CHANGE_LIST)
        return BW_OK;
    if (change == BW_CHANGE_REMOVE)
        return bw_draft_remove(draft, node, &place->sides[BW_BEFORE]);
    if (node->remover != BW_NOBODY)
        return dispute(draft, node, place);
    BW_PASS(bw_draft_set(draft, node, &place->sides[BW_BEFORE], place->sides[BW_AFTER]));
    take_tail(node, place);
    return BW_OK;
}

/* With no ancestor, the changes from our tree to theirs are records to add, or else conflicts. */
static bw_status unite(void *user, bw_change change, bw_place *place) {
    bw_draft *draft = user;
    bw_node *node = NULL;
    if (change == BW_CHANGE_ADD) {
        BW_PASS(node_of(draft, place->parent, true, &node));
        return node ? bw_draft_add(draft, node, NULL, place->sides[BW_AFTER].items.data, &node)
                    : BW_OK;
    }
    if (change != BW_CHANGE_VALUE && (change != BW_CHANGE_LIST || place->path.field->key))
        return BW_OK;
    const bw_side absent = bw_side_of_item(NULL);
    BW_PASS(node_of(draft, place, false, &node));
    if (node)
        BW_PASS(bw_draft_set(draft, node, &absent, place->sides[BW_AFTER]));
    return change == BW_CHANGE_LIST ? BW_ABSENT : BW_OK;
}

static bw_status merge_into(bw_draft *draft, const bw_type *type, bw_tree base, bw_tree ours,
                            bw_tree theirs) {
    bw_error *error = draft->conflicts.error;
    draft->author = THEIRS;
    if (!base.root)
        return bw_changes_visit(type, ours, theirs, BW_PAIR_KEYS, unite, draft, error);
    /* A side that alone has changed anything keeps its layout too. */
    bw_difference our_first;
    BW_PASS(bw_compare_trees(type, base, type, ours, BW_SCOPE_LAYOUT, &our_first, error));
    if (!our_first.found) {
        memcpy(ours.root, theirs.root, type->size);
        return BW_OK;
    }
    draft->author = OURS;
    BW_PASS(bw_changes_visit(type, base, ours, BW_PAIR_SURE, note_ours, draft, error));
    draft->author = THEIRS;
    return bw_changes_visit(type, base, theirs, BW_PAIR_SURE, make_theirs, draft, error);
}

bw_status bw_merge_favouring(bw_text *text, const bw_type *type, bw_tree base, bw_tree ours,
                             bw_tree theirs, bw_favour favour, FILE *conflicts, bw_merged *merged,
                             bw_error *error) {
    static const char *const names[] = {[OURS] = "ours", [THEIRS] = "theirs"};
    bw_draft draft = {.conflicts = {.text = text, .out.stream = conflicts, .error = error},
                      .favour = favour,
                      .names = names,
                      .arena = ours.arena,
                      .original_arena = base.root ? base.arena : ours.arena};
    bw_draft_start(&draft, type, base.root, ours.root);
    return bw_draft_finish(&draft, merge_into(&draft, type, base, ours, theirs), merged);
}

bw_status bw_merge(bw_text *text, const bw_type *type, bw_tree base, bw_tree ours, bw_tree theirs,
                   FILE *conflicts, bw_merged *merged, bw_error *error) {
    return bw_merge_favouring(text, type, base, ours, theirs, BW_FAVOUR_NONE, conflicts, merged,
                              error);
}
