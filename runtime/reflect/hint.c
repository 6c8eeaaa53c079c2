/* Tells which hints text has to carry. */
#include "support.h"

#include <bytewright/internal/placement.h>

static bool holds_something(const bw_field *field, void *item) {
    const bw_shape *shape = field->shape;
    if (field->hint == BW_HINT_TAIL && !field->framing)
        return ((const bw_bytes *)item)->size > 0;
    if (field->hint == BW_HINT_TAIL)
        return !bw_is_usual_tail(*(const bw_bytes *)item, field->framing);
    if (field->hint == BW_HINT_RUN) {
        const bw_run *run = bw_resolve(shape, item).data;
        return run && !run->implied;
    }
    if (field->hint == BW_HINT_STORED)
        return ((const bw_stored *)item)->value != ((const bw_stored *)item)->basis;
    if (field->repeat == BW_LIST)
        return true;
    if (shape->kind == BW_KIND_BYTES)
        return ((const bw_bytes *)item)->size > 0;
    return bw_integer_get(shape, item) != 0;
}

bw_status bw_field_held(const bw_field *field, void *owner, bw_items *items, bw_arena *arena,
                        bw_error *error) {
    if (field->role == BW_ROLE_VIEW && !bw_member_present(field, owner))
        return BW_ABSENT;
    BW_PASS(bw_field_get(field, owner, items, arena, error));
    if (field->role != BW_ROLE_HINT)
        return BW_OK;
    for (size_t i = 0; i < items->count; i++)
        if (holds_something(field, bw_item_at(field->shape, *items, i)))
            return BW_OK;
    return BW_ABSENT;
}
