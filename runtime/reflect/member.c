/* Gets and sets single values, a switch's case, and defaults. */
#include "support.h"

#include <bytewright/internal/members.h>

#include <float.h>

bw_status bw_arena_exhausted(const bw_arena *arena, bw_error *error) {
    if (arena->limit == 0)
        return bw_out_of_memory(error);
    return bw_error_set(error, BW_ERROR_LIMIT,
                        "needs more memory than the arena's limit of %llu bytes",
                        (unsigned long long)arena->limit);
}

bw_status bw_too_deep(bw_error *error) {
    return bw_error_set(error, BW_ERROR_LIMIT, "values nest more than %d deep", BW_DEEPEST_WALK);
}

bool bw_all_zero(bw_str bytes) {
    return !bytes.data || bytes.size == 0 ||
           (bytes.data[0] == 0 && memcmp(bytes.data, bytes.data + 1, bytes.size - 1) == 0);
}

bw_shape bw_type_shape(const bw_type *type) {
    return (bw_shape){.kind = BW_KIND_STRUCT, .size = type->size, .type = type};
}

const bw_field *bw_field_by_id(const bw_type *type, const char *id) {
    BW_EACH_FIELD(field, type)
        if (strcmp(field->id, id) == 0)
            return field;
    return NULL;
}

bw_whole bw_whole_of(bw_value integer) {
    const uint64_t bits = bw_integer_get(integer.shape, integer.data);
    const bool negative = integer.shape->kind == BW_KIND_SIGNED && bits > INT64_MAX;
    return (bw_whole){negative, negative ? 0 - bits : bits};
}

double bw_real_of(bw_value number) {
    if (number.shape->kind != BW_KIND_FLOAT) {
        const bw_whole whole = bw_whole_of(number);
        return whole.negative ? -(double)whole.magnitude : (double)whole.magnitude;
    }
    return number.shape->size == sizeof(float) ? *(const float *)number.data
                                               : *(const double *)number.data;
}

uint64_t bw_integer_limit(const bw_shape *shape, bool negative) {
    const uint64_t all = UINT64_MAX >> (64 - shape->bits);
    return shape->kind == BW_KIND_SIGNED ? all / 2 + negative : negative ? 0 : all;
}

bool bw_whole_store(bw_value target, bw_whole value) {
    if ((!bw_is_integer(target.shape) && target.shape->kind != BW_KIND_BOOL) ||
        value.magnitude > bw_integer_limit(target.shape, value.negative))
        return false;
    bw_integer_set(target.shape, target.data,
                   value.negative ? 0 - value.magnitude : value.magnitude);
    return true;
}

bool bw_real_store(bw_value target, double value) {
    const double magnitude = value < 0 ? -value : value;
    if (target.shape->kind != BW_KIND_FLOAT)
        return false;
    if (target.shape->size != sizeof(float))
        *(double *)target.data = value;
    else if (magnitude > FLT_MAX && magnitude <= DBL_MAX)
        return false;
    else
        *(float *)target.data = (float)value;
    return true;
}

bool bw_bytes_store(bw_value target, bw_bytes value, bw_arena *arena) {
    const void *copy = value.data ? bw_arena_copy(arena, value.data, value.size) : NULL;
    if (!bw_is_sized(target.shape) || (value.data && !copy))
        return false;
    if (target.shape->kind == BW_KIND_STRING)
        *(bw_str *)target.data = (bw_str){copy, value.size};
    else
        *(bw_bytes *)target.data = (bw_bytes){copy, value.size};
    return true;
}

void bw_view_forget(const bw_field *view, void *owner) {
    memset((char *)owner + view->view, 0, sizeof(bw_view));
}

const bw_case *bw_case_of(const bw_shape *shape, const void *item) {
    const uint32_t tag = shape->kind == BW_KIND_SWITCH ? *(const uint32_t *)item : 0;
    if (tag == BW_UNPARSED && shape->takes_bytes)
        return &shape->cases[shape->case_count];
    return tag > 0 && tag <= shape->case_count ? &shape->cases[tag - 1] : NULL;
}

bw_value bw_item_open(const bw_shape *shape, void *item, uint32_t tag, bw_arena *arena) {
    const bw_case *chosen = bw_case_of(shape, &tag);
    const bw_shape *inner = chosen ? chosen->shape : shape;
    void *member = (char *)item + (chosen ? chosen->offset : 0);
    void *data = inner->indirect ? bw_arena_items(arena, 1, inner->type->size) : member;
    if (!data || inner->kind > BW_KIND_STRUCT)
        return (bw_value){inner, NULL};
    memset(item, 0, shape->size);
    if (chosen)
        *(uint32_t *)item = tag;
    if (inner->indirect)
        memcpy(member, &data, sizeof data);
    return (bw_value){inner, data};
}

void bw_member_default(const bw_field *field, void *owner) {
    const bw_items items = bw_member_items(field, owner);
    for (size_t i = 0; field->fallback && field->repeat != BW_LIST && i < items.count; i++)
        memcpy(bw_item_at(field->shape, items, i), field->fallback, field->shape->size);
}

void bw_apply_defaults(bw_value value) {
    if (!bw_holds_struct(value))
        return;
    BW_EACH_FIELD(field, value.shape->type) {
        if (field->role != BW_ROLE_DATA || field->repeat == BW_LIST)
            continue;
        bw_member_default(field, value.data);
        const bw_items items = bw_member_items(field, value.data);
        for (size_t i = 0; !field->fallback && !field->shape->indirect && i < items.count; i++)
            bw_apply_defaults((bw_value){field->shape, bw_item_at(field->shape, items, i)});
    }
}
