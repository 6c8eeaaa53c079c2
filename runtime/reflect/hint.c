/* Tells which hints text has to carry. */
#include <bytewright/descriptor.h>
#include <bytewright/internal/placement.h>

static bool holds_something(const bw_field *field, void *item) {
    const bw_shape *shape = field->shape;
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

bw_status bw_hint_needed(const bw_field *field, void *owner, bool *needed, bw_arena *arena,
                         bw_error *error) {
    *needed = false;
    if (field->hint == BW_HINT_GAPS) {
        bw_area *area = (void *)((char *)owner + field->offset);
        bw_list gaps = area->gaps;
        bw_context c;
        bw_begin(&c, arena, error);
        if (area->cover && gaps.count == 0 && !bw_list_gaps(&c, area->cover, &gaps))
            return bw_end(&c, false);
        area->gaps = gaps;
    }
    bw_items items = {NULL, 0};
    if (bw_field_get(field, owner, &items, arena, error) == BW_OK)
        for (size_t i = 0; i < items.count && !*needed; i++)
            *needed = holds_something(field, (char *)items.data + i * field->shape->size);
    return BW_OK;
}
