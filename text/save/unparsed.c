/* Holds bytes in a switch until a save has parsed them. */
#include "unparsed.h"

#include "../scalar/scalar.h"
#include "reflect/support.h"

bool bw_looks_like_bytes(bw_str text) {
    if (text.size < 2 || text.size % 2 != 0 || memcmp(text.data, "0x", 2) != 0)
        return false;
    for (size_t i = 2; i < text.size; i++)
        if (!bw_is_digit(text.data[i]) && (text.data[i] < 'a' || text.data[i] > 'f'))
            return false;
    return true;
}

bw_status bw_unparsed_set(const bw_shape *shape, void *item, bw_str hex, bw_arena *arena,
                          bw_error *error) {
    bw_bytes bytes;
    const bw_shape *inner = shape->cases[shape->case_count].shape;
    BW_PASS(bw_scalar_set_hex((bw_value){inner, &bytes}, hex, arena, error));
    *(bw_bytes *)bw_item_open(shape, item, BW_UNPARSED, arena).data = bytes;
    return BW_OK;
}

typedef struct adoption {
    bw_arena *arena;
    bw_value reread;
    bw_arena *reread_arena;
    size_t count;
} adoption;

static bw_status adopt(void *user, const bw_match *at, bw_error *error) {
    adoption *self = user;
    if (at->repeated && bw_is_scalar(at->shape))
        return BW_ABSENT;
    if (at->repeated || !at->shape->takes_bytes || *(uint32_t *)at->items.data != BW_UNPARSED)
        return BW_OK;
    bw_value value;
    BW_PASS(bw_path_follow(at->path, self->reread, &value, self->reread_arena, error));
    if (!value.data) /* the comparison will say so */
        return BW_ABSENT;
    BW_PASS(bw_path_follow(at->path->parent, self->reread, &value, self->reread_arena, error));
    void *item = bw_item_at(at->shape, bw_member_items(at->field, value.data),
                            at->index == BW_NONE ? 0 : at->index);
    BW_PASS(bw_item_copy(at->shape, at->items.data, self->arena, item, self->reread_arena, error));
    self->count++;
    return BW_ABSENT;
}

bw_status bw_unparsed_adopt(const bw_type *type, bw_tree tree, bw_tree reread, size_t *count,
                            bw_error *error) {
    const bw_shape shape = bw_type_shape(type);
    adoption self = {tree.arena, {&shape, reread.root}, reread.arena, 0};
    const bw_status status = bw_walk(type, tree, BW_SCOPE_DATA, adopt, &self, error);
    *count = self.count;
    return status;
}
