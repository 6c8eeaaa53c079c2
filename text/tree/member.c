/* Reaching the members of generated structs through their descriptors. */
#include "member.h"

#include <float.h>
#include <math.h>
#include <string.h>

void bw_member_default(const bw_field *field, void *owner) {
    if (field->repeat == BW_LIST)
        return;
    const bw_items items = bw_member_items(field, owner);
    for (size_t i = 0; i < items.count; i++)
        memcpy(bw_item_at(field->shape, items, i), field->fallback, field->shape->size);
}

bw_whole bw_whole_of(bw_value value) {
    const uint64_t bits = bw_integer_get(value.shape, value.data);
    const bool negative = value.shape->kind == BW_KIND_SIGNED && bits > INT64_MAX;
    return (bw_whole){negative, negative ? 0 - bits : bits};
}

double bw_real_of(bw_value value) {
    if (value.shape->kind != BW_KIND_FLOAT) {
        const bw_whole whole = bw_whole_of(value);
        return whole.negative ? -(double)whole.magnitude : (double)whole.magnitude;
    }
    return value.shape->size == sizeof(float) ? *(const float *)value.data
                                              : *(const double *)value.data;
}

bool bw_real_store(bw_value target, double value) {
    if (target.shape->size != sizeof(float))
        *(double *)target.data = value;
    else if (isfinite(value) && fabs(value) > FLT_MAX)
        return false;
    else
        *(float *)target.data = (float)value;
    return true;
}

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

bw_str bw_trimmed(bw_str text) {
    while (text.size > 0 && is_blank(text.data[0]))
        text = (bw_str){text.data + 1, text.size - 1};
    while (text.size > 0 && is_blank(text.data[text.size - 1]))
        text.size--;
    return text;
}

bool bw_is_flat(const bw_shape *shape) {
    if (shape->kind != BW_KIND_STRUCT)
        return bw_is_scalar(shape);
    for (size_t i = 0; i < shape->type->field_count; i++) {
        if (!bw_is_scalar(shape->type->fields[i].shape))
            return false;
    }
    return true;
}

const bw_field *bw_field_by_id(const bw_type *type, const char *id) {
    for (size_t i = 0; i < type->field_count; i++) {
        if (strcmp(type->fields[i].id, id) == 0)
            return &type->fields[i];
    }
    return NULL;
}

const bw_field *bw_tail_owner(const bw_type *type, const bw_field *hint) {
    if (hint->hint != BW_HINT_TAIL || hint->repeat != BW_SINGLE)
        return NULL;
    while (hint > type->fields && hint->role == BW_ROLE_HINT)
        hint--;
    return hint->role == BW_ROLE_DATA && bw_is_sized(hint->shape) ? hint : NULL;
}

bw_value bw_record_name(bw_value resolved, const bw_field **field) {
    const bw_type *type = bw_holds_struct(resolved) ? resolved.shape->type : NULL;
    for (size_t i = 0; type && i < type->field_count; i++) {
        *field = &type->fields[i];
        if ((*field)->role != BW_ROLE_DATA || (*field)->repeat != BW_SINGLE ||
            !bw_member_present(*field, resolved.data))
            continue;
        bw_value value = bw_resolve((*field)->shape, bw_member(*field, resolved.data));
        if (bw_holds_struct(value))
            value = bw_record_name(value, field);
        if (value.data && value.shape->kind == BW_KIND_STRING)
            return value;
    }
    return (bw_value){NULL, NULL};
}

bw_value bw_member_open(const bw_shape *shape, void *member, uint32_t tag, bw_arena *arena) {
    if (shape->kind == BW_KIND_SWITCH) {
        *(uint32_t *)member = tag;
        member = (char *)member + shape->cases[tag - 1].offset;
        shape = shape->cases[tag - 1].shape;
    }
    if (shape->kind != BW_KIND_STRUCT || !shape->indirect)
        return (bw_value){shape, member};
    void *target = bw_arena_items(arena, 1, shape->type->size);
    memcpy(member, &target, sizeof target);
    return (bw_value){shape, target};
}
