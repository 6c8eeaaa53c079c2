/* The conflict of two authors who bring one value to a `-bw-unique` field of different records. */
#include "../scalar/scalar.h"
#include "draft.h"
#include "reflect/map.h"

#include <bytewright/show.h>

/* An added item, or a stored value. */
typedef struct bringer {
    bw_node *node;
    size_t author;
} bringer;

typedef struct registry {
    bw_draft *draft;
    bw_map firsts; /* by a hash of field and value: an index in `bringers` */
    bw_list bringers;
    bringer present;
} registry;

/* Two additions of one record are for bw_settle_twins. */
static bool are_twins(const bw_draft *draft, const bw_node *one, const bw_node *other) {
    if (one->adder == BW_NOBODY || other->adder == BW_NOBODY || one->parent != other->parent)
        return false;
    const bw_field *list = one->path.field;
    const bw_identity left = bw_identity_of(list, one->data, BW_BY_KEY, draft->arena);
    const bw_identity right = bw_identity_of(list, other->data, BW_BY_KEY, draft->arena);
    if (left.by >= BW_BY_NAME && left.by == right.by)
        return bw_same_bytes(bw_scalar_bytes(left.value), bw_scalar_bytes(right.value));
    return bw_distance_between(list->shape, one->data, other->data).different == 0;
}

static bw_status enter(registry *self, const bw_field *field, bw_value value) {
    bw_draft *draft = self->draft;
    const uint64_t hash = bw_hash_bytes((uintptr_t)field, bw_scalar_bytes(value));
    const bw_str key = {bw_arena_copy(&draft->scratch, &hash, sizeof hash), sizeof hash};
    size_t *index = key.data ? bw_map_put(&self->firsts, key, &draft->scratch) : NULL;
    if (index && *index == BW_NONE &&
        bw_list_insert(&self->bringers, self->bringers.count, sizeof(bringer), &draft->scratch))
        *index = self->bringers.count - 1;
    if (!index || *index == BW_NONE)
        return bw_out_of_memory(draft->conflicts.error);
    bringer *known = (bringer *)self->bringers.items + *index;
    if (!known->node || !known->node->held)
        *known = self->present;
    if (known->author == self->present.author || !self->present.node->held ||
        are_twins(draft, known->node, self->present.node))
        return BW_OK;

    const bool in_order = known->author < self->present.author;
    const bringer first = in_order ? *known : self->present;
    const bringer second = in_order ? self->present : *known;
    bw_scalar text;
    char words[sizeof(bw_error)];
    BW_PASS(bw_scalar_format(draft->conflicts.text, value, &text, draft->conflicts.error));
    (void)snprintf(words, sizeof words, "each give a record the `%s` %s, which has to be unique",
                   field->id, bw_excerpt_of(text.text).text);
    BW_PASS(bw_conflict_in_words(draft, &second.node->path, first.author, second.author, words));
    const bool first_loses = draft->favour == BW_FAVOUR_THEIRS;
    *known = first_loses ? second : first;
    return bw_draft_withdraw(draft, first_loses ? first.node : second.node);
}

static bw_status enter_match(void *user, const bw_match *match, bw_error *error) {
    (void)error;
    if (match->field->flags & BW_FIELD_UNIQUE)
        return enter(user, match->field, (bw_value){match->shape, match->items.data});
    return match->repeated && bw_is_scalar(match->shape) ? BW_ABSENT : BW_OK;
}

static bw_status enter_node(registry *self, bw_node *node) {
    const bw_field *field = node->path.field;
    const bw_items items = bw_node_side(node).items;
    self->present = (bringer){node, node->adder != BW_NOBODY ? node->adder : node->author};
    if (field->flags & BW_FIELD_UNIQUE)
        return enter(self, field, (bw_value){field->shape, node->data});
    for (size_t i = 0; i < items.count && !bw_is_scalar(field->shape); i++) {
        const bw_value value = bw_item_value(field->shape, items, i);
        if (bw_holds_struct(value))
            BW_PASS(bw_walk(value.shape->type, (bw_tree){value.data, self->draft->arena},
                            BW_SCOPE_DATA, enter_match, self, self->draft->conflicts.error));
    }
    return BW_OK;
}

/* What is stored inside something that was brought whole has been seen with that. */
static bw_status search(registry *self, bw_node *parent, bool seen) {
    for (bw_node *node = parent->children; node; node = node->sibling) {
        const bool brought = node->adder != BW_NOBODY || (node->stored && !seen);
        if (brought && node->held)
            BW_PASS(enter_node(self, node));
        if (node->held)
            BW_PASS(search(self, node, seen || brought));
    }
    return BW_OK;
}

bw_status bw_settle_unique_fields(bw_draft *draft) {
    registry self = {.draft = draft};
    return search(&self, &draft->root, false);
}
