/* Compares two trees of different types, field by field. */
#include "meaning.h"

#include "text/tree/member.h"

static bool same_value(bw_value a, bw_value b) {
    if (!a.data || !b.data)
        return a.data == b.data;
    if (a.shape->kind != b.shape->kind)
        return false;
    if (a.shape->kind == BW_KIND_STRUCT)
        return same_meaning(a.shape->type, a.data, b.shape->type, b.data);
    if (a.shape->kind == BW_KIND_STRING && strcmp(a.shape->encoding, b.shape->encoding) != 0)
        return false;
    return bw_same_bytes(bw_scalar_bytes(a), bw_scalar_bytes(b));
}

/* The next data field that is present, from `*index` on, and its values. NULL after the last. */
static const bw_field *next_data(const bw_type *type, void *owner, size_t *index, bw_items *items) {
    bw_arena unused = {0}; /* only instances allocate */
    while (*index < type->field_count) {
        const bw_field *field = &type->fields[(*index)++];
        if (field->role == BW_ROLE_DATA &&
            bw_field_get(field, owner, items, &unused, NULL) == BW_OK)
            return field;
    }
    return NULL;
}

static bw_value item_of(const bw_field *field, bw_items items, size_t index) {
    return bw_resolve(field->shape, bw_item_at(field->shape, items, index));
}

bool same_meaning(const bw_type *a_type, void *a, const bw_type *b_type, void *b) {
    for (size_t a_index = 0, b_index = 0;;) {
        bw_items a_items, b_items;
        const bw_field *a_field = next_data(a_type, a, &a_index, &a_items);
        const bw_field *b_field = next_data(b_type, b, &b_index, &b_items);
        if (!a_field || !b_field)
            return a_field == b_field;
        if (strcmp(a_field->id, b_field->id) != 0 || a_items.count != b_items.count)
            return false;
        for (size_t i = 0; i < a_items.count; i++)
            if (!same_value(item_of(a_field, a_items, i), item_of(b_field, b_items, i)))
                return false;
    }
}
