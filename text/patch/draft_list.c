/* Which items a list of a draft has, and in what order. */
#include "draft.h"

static bw_items original_items(const bw_node *list) {
    const bw_field *field = list->path.field;
    const bool has_own = list->original && !list->stored;
    return bw_member_items(field, has_own ? (char *)list->original - field->offset : list->owner);
}

bw_status bw_draft_roster(bw_draft *draft, bw_node *list, const size_t *indices) {
    if (list->roster)
        return BW_OK;
    const bw_items items = original_items(list);
    const size_t count = items.count + 1;
    bw_roster *roster = bw_arena_alloc(&draft->scratch, sizeof *roster);
    bw_link *slots = bw_arena_items(&draft->scratch, count, sizeof *slots);
    const size_t *copy =
        indices ? bw_arena_copy(&draft->scratch, indices, items.count * sizeof *indices) : NULL;
    if (!roster || !slots || (indices && !copy))
        return bw_out_of_memory(draft->conflicts.error);
    for (size_t i = 0; i < count; i++)
        slots[i] = (bw_link){i > 0 ? i - 1 : items.count, i < items.count ? i + 1 : 0, NULL};
    *roster = (bw_roster){
        .slots = {slots, count, count}, .ends = items.count, .original = items, .indices = copy};
    list->roster = roster;
    return BW_OK;
}

static size_t index_of(const bw_roster *roster, size_t slot) {
    const bw_node *node = bw_link_at(roster, slot)->node;
    return node ? node->index : roster->indices ? roster->indices[slot] : slot;
}

static bw_node *new_item(bw_draft *draft, bw_node *list, size_t slot, void *known_as) {
    bw_node *node = bw_arena_alloc(&draft->scratch, sizeof *node);
    if (!node)
        return NULL;
    const bw_identity identity =
        bw_identity_of(list->path.field, known_as, BW_BY_KEY, draft->arena);
    *node = (bw_node){.path = list->path,
                      .key = identity.value,
                      .parent = list,
                      .sibling = list->children,
                      .type = list->type,
                      .owner = list->owner,
                      .slot = slot,
                      .index = BW_NONE};
    node->path.index = slot - (slot > list->roster->ends);
    node->path.key = identity.by == BW_BY_KEY ? &node->key : NULL;
    return list->children = bw_link_at(list->roster, slot)->node = node;
}

bw_status bw_draft_item(bw_draft *draft, bw_node *list, size_t slot, bw_node **node) {
    BW_PASS(bw_draft_roster(draft, list, NULL));
    const bw_roster *roster = list->roster;
    const bw_field *field = list->path.field;
    *node = bw_link_at(roster, slot)->node;
    if (*node)
        return BW_OK;
    const size_t index = slot < roster->ends ? index_of(roster, slot) : BW_NONE;
    void *original = slot < roster->ends ? bw_item_at(field->shape, roster->original, slot) : NULL;
    *node = new_item(draft, list, slot, original);
    if (!*node)
        return bw_out_of_memory(draft->conflicts.error);
    (*node)->original = list->original && !list->stored ? original : NULL;
    (*node)->index = index;
    (*node)->held = index != BW_NONE;
    if ((*node)->held)
        (*node)->data = bw_item_at(field->shape, bw_member_items(field, list->owner), index);
    return BW_OK;
}

static void put_behind(const bw_draft *draft, bw_roster *roster, bw_node *item, bw_node *leader) {
    size_t previous = leader ? leader->slot : bw_link_at(roster, roster->ends)->previous;
    const bw_node *last = leader ? leader->last_follower : NULL;
    if (last && last != item && last->leader == leader &&
        (!draft->may_follow || last->placer == draft->author))
        previous = last->slot;
    if (leader)
        leader->last_follower = item;
    item->leader = leader;
    item->placer = draft->author;
    const size_t next = bw_link_at(roster, previous)->next;
    *bw_link_at(roster, item->slot) = (bw_link){previous, next, item};
    bw_link_at(roster, previous)->next = bw_link_at(roster, next)->previous = item->slot;
    roster->rearranged = true;
}

bw_status bw_draft_add(bw_draft *draft, bw_node *list, bw_node *leader, void *item,
                       bw_node **node) {
    BW_PASS(bw_draft_roster(draft, list, NULL));
    bw_roster *roster = list->roster;
    const size_t slot = roster->slots.count;
    *node = bw_list_insert(&roster->slots, slot, sizeof(bw_link), &draft->scratch)
                ? new_item(draft, list, slot, item)
                : NULL;
    if (!*node)
        return bw_out_of_memory(draft->conflicts.error);
    (*node)->data = item;
    (*node)->held = true;
    (*node)->adder = draft->author;
    put_behind(draft, roster, *node, leader);
    bw_draft_touch(draft, list, true);
    draft->made++;
    return BW_OK;
}

/* An author who may have seen the earlier move means right behind the leader, if it repeats that.
 */
static bool is_same_move(const bw_draft *draft, const bw_node *item, const bw_node *leader) {
    const bw_roster *roster = item->parent->roster;
    const bw_link *link = bw_link_at(roster, item->slot);
    return item->moved && item->leader == leader &&
           (!draft->may_follow ||
            (leader ? link->previous == leader->slot : link->next == roster->ends));
}

/* Moves of different items can still undo each other, so one author alone may sort a list. */
bw_status bw_draft_move(bw_draft *draft, bw_node *item, bw_node *leader) {
    bw_node *list = item->parent;
    bw_roster *roster = list->roster;
    const bool disputed = roster->sorter != BW_NOBODY && roster->sorter != draft->author;
    if (item == leader || (disputed && (!item->held || is_same_move(draft, item, leader)))) {
        draft->unneeded++;
        return BW_OK;
    }
    if (disputed && !roster->order_disputed)
        BW_PASS(bw_conflict_in_words(draft, &list->path, roster->sorter, draft->author,
                                     "each put the records in another order"));
    roster->order_disputed |= disputed;
    if (disputed && draft->favour != BW_FAVOUR_THEIRS)
        return BW_OK;
    const bw_link old = *bw_link_at(roster, item->slot);
    bw_link_at(roster, old.previous)->next = old.next;
    bw_link_at(roster, old.next)->previous = old.previous;
    put_behind(draft, roster, item, leader);
    item->moved = true;
    roster->sorter = draft->author;
    bw_draft_touch(draft, list, true);
    draft->made++;
    return BW_OK;
}

bw_status bw_draft_remove(bw_draft *draft, bw_node *item, const bw_side *was) {
    bool allowed = true;
    if (item->remover != BW_NOBODY) {
        if (item->remover != draft->author)
            item->second_remover = draft->author;
        draft->unneeded++;
        bw_draft_touch(draft, item->parent, true);
        return BW_OK;
    }
    if (item->held)
        BW_PASS(bw_draft_allows(draft, item, was, bw_side_of_item(NULL), &allowed));
    if (!allowed)
        return BW_OK;
    item->held = false;
    item->remover = draft->author;
    item->parent->roster->rearranged = true;
    bw_draft_touch(draft, item, false);
    bw_draft_touch(draft, item->parent, true);
    draft->made++;
    return BW_OK;
}

bw_status bw_draft_arrange(bw_draft *draft, bw_node *list) {
    const bw_roster *roster = list->roster;
    const bw_field *field = list->path.field;
    if (!roster->rearranged)
        return BW_OK;
    size_t *sources = bw_arena_items(&draft->scratch, roster->slots.count, sizeof *sources);
    if (!sources)
        return bw_out_of_memory(draft->conflicts.error);
    size_t count = 0;
    for (size_t slot = bw_link_at(roster, roster->ends)->next; slot != roster->ends;
         slot = bw_link_at(roster, slot)->next) {
        bw_node *node = bw_link_at(roster, slot)->node;
        if (node && !node->held)
            continue;
        if (node)
            node->path.index = count;
        sources[count++] = index_of(roster, slot);
    }
    BW_PASS(bw_items_arrange(list->type, field, list->owner, sources, count, draft->arena,
                             draft->conflicts.error));
    const bw_items items = bw_member_items(field, list->owner);
    for (const bw_node *node = list->children; node; node = node->sibling)
        if (node->held && node->index == BW_NONE)
            memcpy(bw_item_at(field->shape, items, node->path.index), node->data,
                   field->shape->size);
    return BW_OK;
}
