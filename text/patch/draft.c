/* The nodes of a draft, and changes of their values. */
#include "draft.h"

#include "../save/edits.h"
#include "reflect/equal.h"

void bw_draft_start(bw_draft *draft, const bw_type *type, void *original, void *edited) {
    draft->root_shape = bw_type_shape(type);
    draft->root = (bw_node){.data = edited, .original = original, .held = true};
}

static bool is_whole(const bw_node *node) {
    return node->path.field->repeat != BW_SINGLE && node->path.index == BW_NONE;
}

static const bw_shape *shape_of(const bw_draft *draft, const bw_node *node) {
    return node->parent ? node->path.field->shape : &draft->root_shape;
}

bw_value bw_node_value(const bw_draft *draft, const bw_node *node) {
    return bw_resolve(shape_of(draft, node), node->parent && is_whole(node) ? NULL : node->data);
}

bw_side bw_node_side(const bw_node *node) {
    return is_whole(node) ? bw_side_of_field(node->path.field, node->owner, node->held)
                          : bw_side_of_item(node->held ? node->data : NULL);
}

bw_status bw_draft_field(bw_draft *draft, bw_node *parent, const bw_field *field, bw_node **node) {
    for (*node = parent->children; *node; *node = (*node)->sibling)
        if ((*node)->path.field == field)
            return BW_OK;
    const bw_value owner = bw_node_value(draft, parent);
    void *original =
        parent->stored ? NULL : bw_resolve(shape_of(draft, parent), parent->original).data;
    bw_comparer holding = {.error = draft->conflicts.error};
    *node = bw_arena_alloc(&draft->scratch, sizeof **node);
    if (!*node)
        return bw_out_of_memory(draft->conflicts.error);
    **node = (bw_node){.path = {parent->parent ? &parent->path : NULL, field, BW_NONE, NULL},
                       .parent = parent,
                       .sibling = parent->children,
                       .type = owner.shape->type,
                       .owner = owner.data,
                       .data = bw_member(field, owner.data),
                       .original = original && bw_member_present(field, original)
                                       ? bw_member(field, original)
                                       : NULL,
                       .held = bw_holds_value(&holding, field, owner.data, draft->arena)};
    parent->children = *node;
    return holding.status;
}

void bw_draft_touch(const bw_draft *draft, bw_node *node, bool pending) {
    for (; node; node = node->parent) {
        node->pending |= pending;
        if (node->author != draft->author) {
            node->earlier = node->author;
            node->author = draft->author;
        }
    }
}

size_t bw_draft_rival(const bw_draft *draft, const bw_node *node) {
    for (const bw_node *at = node; at; at = at->parent) {
        const size_t rival = at->author == draft->author ? at->earlier : at->author;
        if (rival != BW_NOBODY && (at == node || at->stored))
            return rival;
    }
    return BW_NOBODY;
}

bw_status bw_draft_has(bw_draft *draft, const bw_node *node, bw_side value, bw_arena *arena,
                       bool *has) {
    const bw_side now = bw_node_side(node);
    *has = now.held == value.held;
    if (!now.held || !value.held)
        return BW_OK;
    /* As the two lists of a field, so that gaps are compared without their positions. */
    const bw_field *real = node->path.field;
    const bw_field field = {.shape = real->shape, .repeat = BW_LIST, .hint = real->hint};
    bw_list left = {now.items.data, now.items.count, 0};
    bw_list right = {value.items.data, value.items.count, 0};
    bw_comparer comparer = {.scope = BW_SCOPE_CONTENT,
                            .left_arena = draft->arena,
                            .right_arena = arena,
                            .error = draft->conflicts.error};
    *has = !(node->pending && bw_draft_rival(draft, node) != BW_NOBODY) &&
           bw_field_equal(&comparer, &field, &left, &right);
    return comparer.status;
}

bw_status bw_draft_allows(bw_draft *draft, bw_node *node, const bw_side *was, bw_side to,
                          bool *allowed) {
    const size_t rival = bw_draft_rival(draft, node);
    *allowed = rival == BW_NOBODY;
    if (was)
        BW_PASS(bw_draft_has(draft, node, *was, draft->original_arena, allowed));
    if (*allowed)
        return BW_OK;
    const bw_claim first = {rival == BW_NOBODY ? BW_FIRST_AUTHOR : rival, bw_node_side(node)};
    bw_path path = node->path;
    path.field = bw_shown_as(node->type, path.field, node->owner);
    BW_PASS(bw_conflict(draft, &path, was, first, (bw_claim){draft->author, to}));
    *allowed = draft->favour == BW_FAVOUR_THEIRS;
    const bw_shape *shape = node->path.field->shape;
    if (is_whole(node) || !node->held || !to.held ||
        bw_case_of(shape, node->data) == bw_case_of(shape, to.items.data))
        return BW_OK;
    return bw_restore_selectors(draft, node, *allowed ? first.author : draft->author);
}

void bw_draft_replaced(const bw_draft *draft, bw_node *node) {
    node->children = NULL;
    node->roster = NULL;
    node->stored = true;
    node->pending = false;
    bw_draft_touch(draft, node, false);
}

static void store(bw_draft *draft, bw_node *node, bw_side to) {
    const bw_field *field = node->path.field;
    const bool is_list = is_whole(node) && field->repeat == BW_LIST;
    if (is_list || !to.held)
        memset(node->data, 0, is_whole(node) ? bw_member_size(field) : field->shape->size);
    if (to.held && is_list)
        *(bw_list *)node->data = (bw_list){to.items.data, to.items.count, to.items.count};
    else if (to.held)
        memcpy(node->data, to.items.data, to.items.count * field->shape->size);
    /* Fields may share a presence, so it is set only when all have been compared. */
    bw_draft_touch(draft, node->parent, node->held != to.held);
    node->held = to.held;
    draft->made++;
    bw_draft_replaced(draft, node);
}

bw_status bw_draft_set(bw_draft *draft, bw_node *node, const bw_side *was, bw_side to) {
    bool done, allowed;
    BW_PASS(bw_draft_has(draft, node, to, draft->arena, &done));
    if (done && !node->pending) {
        draft->unneeded++;
        bw_draft_touch(draft, node, false);
        return BW_OK;
    }
    BW_PASS(bw_draft_allows(draft, node, was, to, &allowed));
    if (allowed)
        store(draft, node, to);
    return BW_OK;
}

bw_status bw_draft_restore(bw_draft *draft, bw_node *node) {
    if (!node->original || is_whole(node))
        return BW_OK;
    node->children = NULL;
    node->stored = false;
    node->author = node->earlier = BW_NOBODY;
    return bw_item_copy(node->path.field->shape, node->data, draft->arena, node->original,
                        draft->original_arena, draft->conflicts.error);
}

/* Works from the inside out, since nodes point into the lists around them. */
static bw_status commit(bw_draft *draft, bw_node *node) {
    for (bw_node *child = node->children; child; child = child->sibling) {
        const bw_field *field = child->path.field;
        if (child->stored && !node->roster && (child->held || bw_is_data(field)))
            bw_member_set_present(field, child->owner, child->held);
        if (child->held)
            BW_PASS(commit(draft, child));
    }
    if (!node->roster || node->path.field->repeat != BW_LIST)
        return BW_OK;
    if (node->earlier != BW_NOBODY)
        BW_PASS(bw_settle_twins(draft, node));
    return bw_draft_arrange(draft, node);
}

/* A length that two authors raised alike is left to the writer, which counts the items of both. */
static bw_status list_edits(bw_draft *draft, const bw_node *node) {
    if (node->stored && node->earlier == BW_NOBODY && bw_is_integer(node->path.field->shape) &&
        !is_whole(node))
        return bw_edits_add(draft->edits, &node->path, draft->arena, draft->conflicts.error);
    for (const bw_node *child = node->children; child; child = child->sibling)
        BW_PASS(child->held && !(child->path.field->flags & BW_FIELD_HOLED)
                    ? list_edits(draft, child)
                    : BW_OK);
    return BW_OK;
}

bw_status bw_draft_finish(bw_draft *draft, bw_status so_far, bw_merged *result) {
    bw_status status = so_far;
    if (status == BW_OK && draft->root.earlier != BW_NOBODY)
        status = bw_settle_departures(draft);
    if (status == BW_OK && draft->root.earlier != BW_NOBODY)
        status = bw_settle_unique_fields(draft);
    if (status == BW_OK)
        status = commit(draft, &draft->root);
    if (status == BW_OK && draft->edits)
        status = list_edits(draft, &draft->root);
    bw_arena_free(&draft->scratch);
    status = bw_lines_finish(&draft->conflicts, status);
    const size_t all = draft->conflicts.count;
    const size_t open = draft->favour == BW_FAVOUR_NONE ? all : draft->unsettled;
    void *clean = status == BW_OK ? draft->root.data : NULL;
    *result = (bw_merged){open == 0 ? clean : NULL, open, all - open, clean};
    return status;
}
