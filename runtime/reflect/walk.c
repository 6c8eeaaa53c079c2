/* Paths as data and as text, and the walk over a whole tree. */
#include "support.h"

bw_status bw_path_blame(const bw_path *path, bw_status status, bw_error *error) {
    for (; status != BW_OK && error && path; path = path->parent) {
        if (path->index != BW_NONE)
            bw_error_in_item(error, path->index);
        bw_error_in_field(error, path->field->id);
    }
    return status;
}

bw_path_text bw_path_spell(const bw_path *path) {
    bw_error place = {0};
    bw_path_text spelt;
    (void)bw_path_blame(path, BW_ERROR_INVALID, &place);
    memcpy(spelt.text, place.path, sizeof spelt.text);
    return spelt;
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_name_part(char character) {
    const int lower = character | 0x20;
    return (lower >= 'a' && lower <= 'z') || character == '_' || is_digit(character);
}

bool bw_path_take(bw_str *rest, bw_str *name, size_t *index) {
    const char *text = rest->data;
    const size_t start = rest->size > 0 && text[0] == '.';
    size_t end = start;
    while (end < rest->size && is_name_part(text[end]))
        end++;
    if (end == start)
        return false;
    *name = (bw_str){text + start, end - start};
    *index = BW_NONE;
    size_t at = end + 1, number = 0;
    for (; at < rest->size && is_digit(text[at]) && number < BW_NONE / 10; at++)
        number = number * 10 + (size_t)(text[at] - '0');
    if (at < rest->size && at > end + 1 && text[end] == '[' && text[at] == ']') {
        *index = number;
        end = at + 1;
    }
    *rest = (bw_str){text + end, rest->size - end};
    return true;
}

bw_status bw_path_follow(const bw_path *path, bw_value root, bw_value *value, bw_arena *arena,
                         bw_error *error) {
    *value = root;
    if (!path)
        return BW_OK;
    BW_PASS(bw_path_follow(path->parent, root, value, arena, error));
    const bw_value owner = *value;
    value->data = NULL;
    const bw_type *type = bw_holds_struct(owner) ? owner.shape->type : NULL;
    if (!type || (uintptr_t)path->field - (uintptr_t)type->fields >=
                     type->field_count * sizeof *type->fields)
        return BW_OK;
    bw_items items;
    const bw_status status = bw_field_get(path->field, owner.data, &items, arena, error);
    if (status != BW_OK)
        return status == BW_ABSENT ? BW_OK : bw_path_blame(path->parent, status, error);
    const size_t index = path->index == BW_NONE ? 0 : path->index;
    if (index < items.count)
        *value = bw_item_value(path->field->shape, items, index);
    return BW_OK;
}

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
