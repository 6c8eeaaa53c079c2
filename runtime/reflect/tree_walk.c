/* Visits everything in a tree. */
#include "support.h"

typedef struct walker {
    bw_scope scope;
    bw_match_visitor visit;
    void *user;
    bw_arena *arena;
    bw_error *error;
    unsigned depth;
} walker;

static bw_status walk_struct(walker *self, const bw_type *type, void *owner, const bw_path *parent);

static bw_status walk_match(walker *self, const bw_match *at) {
    const bw_status status = self->visit(self->user, at, self->error);
    if (status != BW_OK)
        return status == BW_ABSENT ? BW_OK : bw_path_blame(at->path, status, self->error);
    if (!at->repeated) {
        const bw_value value = bw_resolve(at->shape, at->items.data);
        return bw_holds_struct(value) ? walk_struct(self, value.shape->type, value.data, at->path)
                                      : BW_OK;
    }
    const bw_items items = at->field->get ? at->items : bw_member_items(at->field, at->owner);
    bw_path path = *at->path;
    bw_match item = {.field = at->field, .owner = at->owner, .shape = at->shape, .path = &path};
    for (; item.index < items.count; item.index++) {
        path.index = item.index;
        item.items = (bw_items){bw_item_at(at->shape, items, item.index), 1};
        BW_PASS(walk_match(self, &item));
    }
    return BW_OK;
}

static bw_status walk_struct(walker *self, const bw_type *type, void *owner,
                             const bw_path *parent) {
    if (++self->depth > BW_DEEPEST_WALK)
        return bw_path_blame(parent, bw_too_deep(self->error), self->error);
    BW_EACH_FIELD(field, type) {
        bw_items items;
        const bw_status status = bw_in_scope(field, self->scope)
                                     ? bw_field_held(field, owner, &items, self->arena, self->error)
                                     : BW_ABSENT;
        if (status == BW_ABSENT)
            continue;
        BW_PASS(bw_path_blame(parent, status, self->error));
        const bw_path path = {parent, field, BW_NONE, NULL};
        BW_PASS(walk_match(self, &(bw_match){field, owner, field->shape, items,
                                             field->repeat != BW_SINGLE, false, BW_NONE, &path}));
    }
    self->depth--;
    return BW_OK;
}

bw_status bw_walk(const bw_type *type, bw_tree tree, bw_scope scope, bw_match_visitor visit,
                  void *user, bw_error *error) {
    return walk_struct(&(walker){scope, visit, user, tree.arena, error, 0}, type, tree.root, NULL);
}
