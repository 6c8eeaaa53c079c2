/* Compares values and classifies types for layout. */
#include "alike.h"

#include <string.h>

size_t bw_row_columns(const bw_type *type) {
    size_t columns = 0;
    for (size_t i = 0; i < type->field_count; i++) {
        const bw_field *field = &type->fields[i];
        if (!bw_is_numeric(field->shape) || field->repeat != BW_SINGLE)
            return 0;
        if (field->role == BW_ROLE_VALUE)
            continue;
        if (field->role > BW_ROLE_COMPUTED || (field->flags & BW_FIELD_OPTIONAL) || columns++ != i)
            return 0;
    }
    return columns <= BW_ROW_FIELDS && !type->to_string ? columns : 0;
}

static bool same_bytes(const void *left, size_t left_size, const void *right, size_t right_size) {
    return left_size == right_size &&
           (left == right || left_size == 0 || (left && right && !memcmp(left, right, left_size)));
}

static bool fields_alike(const bw_field *field, void *left, void *right, bool instances) {
    if (bw_is_instance(field))
        return !instances;
    bw_items ours = {0}, theirs = {0};
    const bw_status status = bw_field_get(field, left, &ours, NULL, NULL);
    if (status != bw_field_get(field, right, &theirs, NULL, NULL) || ours.count != theirs.count)
        return false;
    const bw_shape *shape = field->shape;
    for (size_t i = 0; status == BW_OK && i < ours.count; i++)
        if (!bw_values_alike(bw_resolve(shape, (char *)ours.data + i * shape->size),
                             bw_resolve(shape, (char *)theirs.data + i * shape->size), instances))
            return false;
    return true;
}

static bool structs_alike(const bw_type *type, void *left, void *right, bool instances) {
    if (memcmp(left, right, type->size) == 0)
        return true;
    for (size_t i = 0; i < type->field_count; i++)
        if (!fields_alike(&type->fields[i], left, right, instances))
            return false;
    return true;
}

bool bw_values_alike(bw_value left, bw_value right, bool instances) {
    if (!left.data || !right.data)
        return left.data == right.data;
    if (left.shape->kind == BW_KIND_STRUCT)
        return left.shape->type == right.shape->type &&
               structs_alike(left.shape->type, left.data, right.data, instances);
    if (left.shape != right.shape)
        return false;
    if (left.shape->kind == BW_KIND_STRING) {
        const bw_str *ours = left.data, *theirs = right.data;
        return same_bytes(ours->data, ours->size, theirs->data, theirs->size);
    }
    if (left.shape->kind == BW_KIND_BYTES) {
        const bw_bytes *ours = left.data, *theirs = right.data;
        return same_bytes(ours->data, ours->size, theirs->data, theirs->size);
    }
    return memcmp(left.data, right.data, left.shape->size) == 0;
}
