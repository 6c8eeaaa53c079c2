/* Tables of offsets: where the items of a list start, and lists that have `-bw-write`. */
#include <bytewright/internal/evaluate.h>
#include <bytewright/internal/writer.h>

bool bw_add_start(bw_context *c, bw_starts *starts, size_t position) {
    bw_list *list = &starts->list;
    if (list->count < starts->known && ((uint32_t *)list->items)[list->count] == position) {
        list->count++;
        return true;
    }
    /* The old ones are left alone, as a copy of the struct may be using them. */
    starts->known = 0;
    if (list->count >= list->capacity && !bw_grow(c, list, sizeof(uint32_t)))
        return false;
    ((uint32_t *)list->items)[list->count++] = (uint32_t)position;
    return true;
}

bool bw_item_bounds(bw_context *c, bw_list starts, int64_t index, const uint32_t **bounds) {
    const size_t items = starts.count > 0 ? starts.count - 1 : 0;
    if ((uint64_t)index >= items)
        return bw_no_item(c, index, items);
    *bounds = (const uint32_t *)starts.items + index;
    return true;
}

bool bw_keep_stored(bw_context *c, bw_list *list, size_t index, bw_stored stored) {
    for (; stored.value != stored.basis && list->count <= index; list->count++) {
        if (list->count == list->capacity && !bw_grow(c, list, sizeof stored))
            return false;
        ((bw_stored *)list->items)[list->count] = list->count == index ? stored : (bw_stored){0, 0};
    }
    return true;
}
