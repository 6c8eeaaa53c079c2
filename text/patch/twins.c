/* Conflicts between changes to different items of a list, which would leave a record there twice:
 * two authors add or rename their way to the same record, or replace the same one. */
#include "draft.h"

#include "reflect/equal.h"
#include "reflect/map.h"

typedef struct candidate {
    bw_node *node, *renamed; /* the latter is the edited key or name, or else the item too */
    size_t author;
    size_t place; /* how many of the original's items come before it */
    bw_identity identity;
} candidate;

typedef struct scan {
    bw_draft *draft;
    bw_node *list;
    bw_list candidates;
    bw_map numbers; /* by a hash of what is counted or looked for */
} scan;

static size_t *number_for(scan *self, uint64_t hash) {
    const char *key = bw_arena_copy(&self->draft->scratch, &hash, sizeof hash);
    return key ? bw_map_put(&self->numbers, (bw_str){key, sizeof hash}, &self->draft->scratch)
               : NULL;
}

static bw_claim claim_of(const bw_node *node, size_t author) {
    return (bw_claim){author, bw_side_of_item(node->data)};
}

static bw_node *find_stored(bw_node *node, const void *data) {
    bw_node *found = node->stored && node->data == data ? node : NULL;
    for (bw_node *part = node->children; part && !found; part = part->sibling)
        found = find_stored(part, data);
    return found;
}

/* Two large records would look the same in outline, so this names the first field that differs. */
static bw_status report_difference(bw_draft *draft, const bw_path *path, bw_claim first,
                                   bw_claim second) {
    const bw_value left = bw_resolve(path->field->shape, first.side.items.data);
    const bw_value right = bw_resolve(path->field->shape, second.side.items.data);
    const bw_side absent = bw_side_of_item(NULL);
    if (first.side.repeated || !bw_holds_struct(left) || !right.data || left.shape != right.shape)
        return bw_conflict(draft, path, &absent, first, second);
    BW_EACH_FIELD(field, left.shape->type) {
        bw_comparer data = {.scope = BW_SCOPE_DATA};
        if (!bw_is_data(field) || bw_field_equal(&data, field, left.data, right.data))
            continue;
        first.side = bw_side_of_field(field, left.data, bw_member_present(field, left.data));
        second.side = bw_side_of_field(field, right.data, bw_member_present(field, right.data));
        const bw_path inner = {path, field, BW_NONE, NULL};
        return field->repeat == BW_SINGLE ? report_difference(draft, &inner, first, second)
                                          : bw_conflict(draft, &inner, &absent, first, second);
    }
    return bw_conflict(draft, path, &absent, first, second);
}

static bw_status settle_pair(bw_draft *draft, const candidate *first, const candidate *second) {
    bw_node *one = first->node, *other = second->node;
    const size_t added = (size_t)(one->adder != BW_NOBODY) + (other->adder != BW_NOBODY);
    const bw_known_by by = first->identity.by;
    if (!one->held || !other->held || (added == 0 && by < BW_BY_NAME))
        return BW_OK;
    bool equal;
    const bool pending = one->pending;
    one->pending = false;
    BW_PASS(bw_draft_has(draft, one, bw_side_of_item(other->data), draft->arena, &equal));
    one->pending = pending;
    if (added == 2 && equal && !other->unsure &&
        (by == BW_BY_KEY || first->place == second->place)) {
        one->agreed = true;
        other->held = false;
        draft->made--, draft->unneeded++;
        return BW_OK;
    }
    if (added == 2 && !equal)
        BW_PASS(report_difference(draft, &one->path, claim_of(one, first->author),
                                  claim_of(other, second->author)));
    else
        BW_PASS(bw_conflict_in_words(draft, one->adder ? &other->path : &one->path, first->author,
                                     second->author,
                                     by == BW_BY_KEY    ? "each give a record the same key"
                                     : by == BW_BY_NAME ? "each give a record the same name"
                                                        : "each put the same item here, in "
                                                          "different ways"));
    return bw_draft_withdraw(draft, (draft->favour == BW_FAVOUR_THEIRS ? first : second)->renamed);
}

static uint64_t token_of(const scan *self, void *item, bw_identity identity, size_t stretch) {
    if (identity.by >= BW_BY_NAME)
        return bw_hash_bytes(identity.by, bw_scalar_bytes(identity.value));
    return bw_hash_word(bw_items_hash(self->list->path.field->shape, (bw_items){item, 1}), stretch);
}

/* An author's second record with a token is the twin of another author's second. */
static bw_status consider(scan *self, bw_node *node, size_t place, size_t stretch) {
    bw_draft *draft = self->draft;
    const bw_field *field = self->list->path.field;
    const bw_identity identity = bw_identity_of(field, node->data, BW_BY_KEY, draft->arena);
    bw_node *renamed = identity.by >= BW_BY_NAME && node->adder == BW_NOBODY
                           ? find_stored(node, identity.value.data)
                           : NULL;
    renamed = renamed ? renamed : node;
    const candidate next = {node, renamed, node->adder != BW_NOBODY ? node->adder : renamed->author,
                            place, identity};
    const uint64_t token = token_of(self, node->data, next.identity, stretch);
    if (node->adder == BW_NOBODY &&
        (!node->original ||
         token == token_of(self, node->original,
                           bw_identity_of(field, node->original, BW_BY_KEY, draft->original_arena),
                           stretch)))
        return BW_OK;
    size_t *rank = number_for(self, bw_hash_word(~token, next.author));
    size_t *first = rank ? number_for(self, bw_hash_word(token, ++*rank)) : NULL;
    if (first && *first != BW_NONE) {
        const candidate *twin = (candidate *)self->candidates.items + *first;
        return twin->author < next.author ? settle_pair(draft, twin, &next)
                                          : settle_pair(draft, &next, twin);
    }
    candidate *entry = first ? bw_list_insert(&self->candidates, self->candidates.count,
                                              sizeof *entry, &draft->scratch)
                             : NULL;
    if (!entry)
        return bw_out_of_memory(draft->conflicts.error);
    *entry = next;
    *first = self->candidates.count - 1;
    return BW_OK;
}

static bool is_original(const bw_node *node) {
    return !node || (node->held && node->adder == BW_NOBODY);
}

/* With a key, a new record is taken for a replacement only if it resembles the old one. */
static bool may_replace(const bw_node *node, const bw_node *removed) {
    const bw_field *field = node->path.field;
    return node->held && !node->agreed && !node->deliberate &&
           (!field->key ||
            bw_mostly_same(bw_distance_between(field->shape, removed->original, node->data)));
}

/* Looks at the added and removed items from `start` on, among which two authors removed one. */
static bw_status settle_replacements(scan *self, size_t start, const bw_node *removed) {
    const bw_roster *roster = self->list->roster;
    const bw_node *first = NULL, *last = NULL;
    for (size_t pass = 0; pass < 2; pass++) {
        const bw_node *winner = self->draft->favour == BW_FAVOUR_THEIRS ? last : first;
        for (size_t slot = start;
             slot != roster->ends && !is_original(bw_link_at(roster, slot)->node);
             slot = bw_link_at(roster, slot)->next) {
            bw_node *node = bw_link_at(roster, slot)->node;
            if (!may_replace(node, removed))
                continue;
            first = !first || node->adder < first->adder ? node : first;
            last = !last || node->adder > last->adder ? node : last;
            if (winner && node->adder != winner->adder)
                node->held = false;
        }
        if (!first || first->adder == last->adder)
            return BW_OK;
    }
    const bw_side base = bw_side_of_item(removed->original);
    return bw_conflict(self->draft, &removed->path, &base, claim_of(first, first->adder),
                       claim_of(last, last->adder));
}

bw_status bw_settle_twins(bw_draft *draft, bw_node *list) {
    const bw_roster *roster = list->roster;
    const size_t head = bw_link_at(roster, roster->ends)->next;
    scan self = {.draft = draft, .list = list};
    size_t place = 0, stretch = 0; /* a stretch ends at an item that nobody changed */
    for (size_t slot = head; slot != roster->ends; slot = bw_link_at(roster, slot)->next) {
        bw_node *node = bw_link_at(roster, slot)->node;
        place += is_original(node);
        if (is_original(node) && (!node || node->author == BW_NOBODY))
            stretch++;
        else if (node->held && !node->deliberate)
            BW_PASS(consider(&self, node, place, stretch));
    }
    for (size_t slot = head, start = head; slot != roster->ends;
         slot = bw_link_at(roster, slot)->next) {
        const bw_node *node = bw_link_at(roster, slot)->node;
        if (is_original(node)) {
            start = bw_link_at(roster, slot)->next;
        } else if (node->second_remover != BW_NOBODY && node->original && start != BW_NONE) {
            BW_PASS(settle_replacements(&self, start, node));
            start = BW_NONE;
        }
    }
    return BW_OK;
}
