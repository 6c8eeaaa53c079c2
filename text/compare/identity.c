/* What a record is known by, and whether two versions of one can be taken for the same record. */
#include "identity.h"

#include "reflect/equal.h"

static bool is_plain_part(const bw_field *field, const void *owner) {
    return bw_is_data(field) && field->repeat == BW_SINGLE && bw_member_present(field, owner);
}

static bw_value lead_of(bw_value record) {
    BW_EACH_FIELD(field, record.shape->type)
        if (is_plain_part(field, record.data) && bw_is_integer(field->shape))
            return (bw_value){field->shape, bw_member(field, record.data)};
    return (bw_value){NULL, NULL};
}

static bw_value key_of(const bw_field *list, bw_value record, bw_arena *arena) {
    const bw_field *field = list->key ? bw_field_by_id(record.shape->type, list->key) : NULL;
    bw_items items;
    if (!field || field->repeat != BW_SINGLE ||
        bw_field_get(field, record.data, &items, arena, NULL) != BW_OK)
        return (bw_value){NULL, NULL};
    const bw_value key = bw_resolve(field->shape, items.data);
    return bw_is_scalar(key.shape) ? key : (bw_value){NULL, NULL};
}

bw_identity bw_identity_of(const bw_field *list, void *item, bw_known_by best, bw_arena *arena) {
    const bw_value record = bw_resolve(list->shape, item);
    const bw_field *field = NULL;
    for (bw_known_by by = best; by > BW_BY_PLACE && bw_holds_struct(record); by--) {
        const bw_value value = by == BW_BY_KEY    ? key_of(list, record, arena)
                               : by == BW_BY_NAME ? bw_record_name(record, &field)
                                                  : lead_of(record);
        if (value.data)
            return (bw_identity){by, value};
    }
    return (bw_identity){BW_BY_PLACE, {NULL, NULL}};
}

static void measure(bw_distance *distance, bw_value left, bw_value right) {
    bw_comparer data = {.scope = BW_SCOPE_DATA};
    if (!bw_holds_struct(left) || !right.data || left.shape != right.shape) {
        distance->fields++;
        distance->different += !bw_values_equal(&data, left, right);
        return;
    }
    BW_EACH_FIELD(field, left.shape->type) {
        if (is_plain_part(field, left.data) && is_plain_part(field, right.data)) {
            measure(distance, bw_resolve(field->shape, bw_member(field, left.data)),
                    bw_resolve(field->shape, bw_member(field, right.data)));
        } else if (bw_is_data(field) &&
                   (bw_member_present(field, left.data) || bw_member_present(field, right.data))) {
            distance->fields++;
            distance->different += !bw_field_equal(&data, field, left.data, right.data);
        }
    }
}

bw_distance bw_distance_between(const bw_shape *shape, void *left, void *right) {
    bw_distance distance = {0, 0};
    measure(&distance, bw_resolve(shape, left), bw_resolve(shape, right));
    return distance;
}

bool bw_surely_same(const bw_shape *shape, void *left, void *right) {
    if (bw_same_memory(left, right, shape->size))
        return true;
    const bw_field *field = NULL;
    const bw_value before = bw_record_name(bw_resolve(shape, left), &field);
    const bw_value after = bw_record_name(bw_resolve(shape, right), &field);
    if (before.data && after.data && bw_same_bytes(bw_scalar_bytes(before), bw_scalar_bytes(after)))
        return true;
    const bw_distance distance = bw_distance_between(shape, left, right);
    return before.data || after.data ? distance.different <= 1 : bw_mostly_same(distance);
}
