/* Copies values deeply, and edits lists. */
#include "support.h"

typedef struct copier {
    bw_arena *to, *from;
    bw_error *error;
    unsigned depth;
} copier;

static bw_status copy_item(copier *self, const bw_shape *shape, void *to, void *from);

static bw_status copy_field(copier *self, const bw_field *field, void *to, void *from) {
    bw_items source;
    const bw_status status = bw_field_held(field, from, &source, self->from, self->error);
    if (status != BW_OK)
        return status == BW_ABSENT ? BW_OK : status;
    const bw_shape *shape = field->shape;
    bw_items target = bw_member_items(field, to);
    bw_member_set_present(field, to, true);
    if (field->repeat == BW_LIST && source.count > 0) {
        target.data = bw_arena_items(self->to, source.count, shape->size);
        if (!target.data)
            return bw_arena_exhausted(self->to, self->error);
        *(bw_list *)bw_member(field, to) = (bw_list){target.data, source.count, source.count};
    }
    if (bw_is_numeric(shape) && source.count > 0)
        memcpy(target.data, source.data, source.count * shape->size);
    for (size_t i = 0; !bw_is_numeric(shape) && i < source.count; i++)
        BW_PASS(copy_item(self, shape, bw_item_at(shape, target, i), bw_item_at(shape, source, i)));
    return BW_OK;
}

/* Members that no descriptor lists, such as the way to the parent, stay zero for the writer. */
static bw_status copy_item(copier *self, const bw_shape *shape, void *to, void *from) {
    const bw_value source = bw_resolve(shape, from);
    if (!source.data)
        return BW_OK;
    const uint32_t tag = shape->kind == BW_KIND_SWITCH ? *(const uint32_t *)from : 0;
    const bw_value target = bw_item_open(shape, to, tag, self->to);
    if (!target.data)
        return bw_arena_exhausted(self->to, self->error);
    if (bw_is_scalar(source.shape)) {
        const bw_str bytes = bw_scalar_bytes(source);
        if (bw_is_numeric(source.shape))
            memcpy(target.data, bytes.data, bytes.size);
        else if (!bw_bytes_store(target, bw_bytes_from(bytes.data, bytes.size), self->to))
            return bw_arena_exhausted(self->to, self->error);
        return BW_OK;
    }
    if (++self->depth > BW_DEEPEST_WALK)
        return bw_too_deep(self->error);
    BW_EACH_FIELD(field, source.shape->type)
        if (field->role != BW_ROLE_VALUE)
            BW_PASS(copy_field(self, field, target.data, source.data));
    self->depth--;
    return BW_OK;
}

bw_status bw_item_copy(const bw_shape *shape, void *to, bw_arena *to_arena, void *from,
                       bw_arena *from_arena, bw_error *error) {
    void *copy = bw_arena_items(to_arena, 1, shape->size);
    if (!copy)
        return bw_arena_exhausted(to_arena, error);
    BW_PASS(copy_item(&(copier){to_arena, from_arena, error, 0}, shape, copy, from));
    memcpy(to, copy, shape->size);
    return BW_OK;
}

const bw_field *bw_parallel_end(const bw_type *type, const bw_field *list) {
    const bw_field *next = list + 1;
    while (next < type->fields + type->field_count && next->repeat != BW_SINGLE &&
           (next->repeat == BW_LIST || list->repeat == BW_ARRAY) &&
           (next->hint == BW_HINT_TAIL || next->hint == BW_HINT_FORM))
        next++;
    return next;
}

static bw_status check_index(const bw_field *list, void *owner, size_t index, bool may_be_end,
                             bw_error *error) {
    if (list->repeat != BW_LIST || !bw_is_data(list) ||
        (list->role == BW_ROLE_VIEW && !bw_member_present(list, owner)))
        return bw_error_set(error, BW_ERROR_INVALID, "`%s` is not a list that can be edited",
                            list->id);
    const size_t count = bw_member_items(list, owner).count;
    if (index >= count + may_be_end)
        return bw_error_set(error, BW_ERROR_INVALID, "there is no item %llu; `%s` has %llu",
                            (unsigned long long)index, list->id, (unsigned long long)count);
    return BW_OK;
}

/* Makes room for one more item, in the list and beside it, so that the edit itself cannot fail. A
 * hint may be shorter than its list; the zeroed entries that fill it up mean the usual bytes. */
static bw_status reserve_items(const bw_field *list, const bw_field *end, void *owner,
                               bw_arena *arena, bw_error *error) {
    const size_t count = bw_member_items(list, owner).count;
    for (const bw_field *field = list; field < end; field++) {
        bw_list *items = bw_member(field, owner);
        if (field != list && items->count == 0)
            continue;
        do {
            if (!bw_list_insert(items, items->count, field->shape->size, arena))
                return bw_arena_exhausted(arena, error);
        } while (items->count <= count);
        items->count = count;
    }
    return BW_OK;
}

/* Opens an item at `index` in lists that have room, with the contents of item `source`, if any. */
static void open_items(const bw_field *list, const bw_field *end, void *owner, size_t index,
                       size_t source) {
    for (const bw_field *field = list; field < end; field++) {
        bw_list *items = bw_member(field, owner);
        const size_t size = field->shape->size;
        void *item =
            field == list || items->count > 0 ? bw_list_insert(items, index, size, NULL) : NULL;
        if (item && source != BW_NONE)
            memcpy(item, (char *)items->items + (source + (source >= index)) * size, size);
    }
}

bw_status bw_item_insert(const bw_type *type, const bw_field *list, void *owner, size_t index,
                         void *model, bw_arena *arena, bw_error *error) {
    BW_PASS(check_index(list, owner, index, true, error));
    const bw_shape *shape = list->shape;
    const bw_items items = bw_member_items(list, owner);
    const size_t source = ((uintptr_t)model - (uintptr_t)items.data) / shape->size;
    void *item = bw_arena_items(arena, 1, shape->size);
    if (!item || (!model && shape->indirect && !bw_item_open(shape, item, 0, arena).data))
        return bw_arena_exhausted(arena, error);
    if (model)
        BW_PASS(bw_item_copy(shape, item, arena, model, arena, error));
    else
        bw_apply_defaults(bw_resolve(shape, item));
    const bw_field *end = bw_parallel_end(type, list);
    BW_PASS(reserve_items(list, end, owner, arena, error));
    open_items(list, end, owner, index, model && source < items.count ? source : BW_NONE);
    memcpy(bw_item_at(shape, bw_member_items(list, owner), index), item, shape->size);
    bw_member_set_present(list, owner, true);
    return BW_OK;
}

bw_status bw_item_remove(const bw_type *type, const bw_field *list, void *owner, size_t index,
                         bw_error *error) {
    BW_PASS(check_index(list, owner, index, false, error));
    for (const bw_field *field = list, *end = bw_parallel_end(type, list); field < end; field++)
        (void)bw_list_remove(bw_member(field, owner), index, field->shape->size);
    return BW_OK;
}

bw_status bw_item_move(const bw_type *type, const bw_field *list, void *owner, size_t from,
                       size_t to, bw_arena *arena, bw_error *error) {
    BW_PASS(check_index(list, owner, from > to ? from : to, false, error));
    const bw_field *end = bw_parallel_end(type, list);
    BW_PASS(reserve_items(list, end, owner, arena, error));
    open_items(list, end, owner, to + (to > from), from);
    return bw_item_remove(type, list, owner, from + (to <= from), error);
}

bw_status bw_items_arrange(const bw_type *type, const bw_field *list, void *owner,
                           const size_t *sources, size_t count, bw_arena *arena, bw_error *error) {
    BW_PASS(check_index(list, owner, 0, true, error));
    for (size_t i = 0; i < count; i++)
        BW_PASS(sources[i] == BW_NONE ? BW_OK : check_index(list, owner, sources[i], false, error));
    const size_t fields = (size_t)(bw_parallel_end(type, list) - list);
    bw_list *arranged = bw_arena_items(arena, fields, sizeof *arranged);
    for (size_t part = 0; part < fields; part++) {
        const bw_items old = bw_member_items(list + part, owner);
        const size_t size = list[part].shape->size, wanted = part == 0 || old.count > 0 ? count : 0;
        char *items = arranged ? bw_arena_items(arena, wanted, size) : NULL;
        if (!items)
            return bw_arena_exhausted(arena, error);
        for (size_t i = 0; i < wanted; i++)
            if (sources[i] < old.count)
                memcpy(items + i * size, (char *)old.data + sources[i] * size, size);
        arranged[part] = (bw_list){items, wanted, wanted};
    }
    for (size_t part = 0; part < fields; part++)
        *(bw_list *)bw_member(list + part, owner) = arranged[part];
    return BW_OK;
}
