/* Equality and hashing of values in trees of one type. */
#include "equal.h"

#include "../tree/map.h"

#include <string.h>

bool bw_is_compared(const bw_field *field, bw_compare_depth depth) {
    if (field->role != BW_ROLE_HINT)
        return field->role == BW_ROLE_DATA;
    const bool layout = field->hint == BW_HINT_RUN || field->hint == BW_HINT_FORM;
    return depth >= (layout ? BW_COMPARE_LAYOUT : BW_COMPARE_CONTENT);
}

bool bw_holds_value(bw_comparer *comparer, const bw_field *field, void *owner, bw_arena *arena) {
    if (field->role != BW_ROLE_HINT)
        return bw_member_present(field, owner);
    bool needed = false;
    if (comparer->status == BW_OK)
        comparer->status = bw_hint_needed(field, owner, &needed, arena, comparer->error);
    return needed;
}

/* Gaps shift, and join, when the runs between them change, so only their bytes count. */
static bool same_gap_bytes(bw_items left, bw_items right) {
    const bw_items sides[2] = {left, right};
    bw_bytes rest[2] = {{NULL, 0}, {NULL, 0}};
    size_t next[2] = {0, 0};
    for (;;) {
        for (size_t side = 0; side < 2; side++) {
            while (rest[side].size == 0 && next[side] < sides[side].count)
                rest[side] = ((const bw_gap *)sides[side].data)[next[side]++].bytes;
        }
        const size_t shared = rest[0].size < rest[1].size ? rest[0].size : rest[1].size;
        if (shared == 0)
            return rest[0].size == rest[1].size;
        if (memcmp(rest[0].data, rest[1].data, shared) != 0)
            return false;
        for (size_t side = 0; side < 2; side++)
            rest[side] = (bw_bytes){rest[side].data + shared, rest[side].size - shared};
    }
}

bool bw_field_equal(bw_comparer *comparer, const bw_field *field, void *left, void *right) {
    const bool held = bw_holds_value(comparer, field, left, comparer->left_arena);
    if (held != bw_holds_value(comparer, field, right, comparer->right_arena) ||
        comparer->status != BW_OK)
        return false;
    if (!held)
        return true;
    const bw_items first = bw_member_items(field, left), second = bw_member_items(field, right);
    if (field->hint == BW_HINT_GAPS && comparer->depth != BW_COMPARE_LAYOUT)
        return same_gap_bytes(first, second);
    return bw_items_equal(comparer, field->shape, first, second);
}

bool bw_struct_equal(bw_comparer *comparer, const bw_type *type, void *left, void *right) {
    for (const bw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (bw_is_compared(field, comparer->depth) && !bw_field_equal(comparer, field, left, right))
            return false;
    }
    return true;
}

static bool value_equal(bw_comparer *comparer, bw_value left, bw_value right) {
    if (!left.data || !right.data || left.shape != right.shape)
        return !left.data && !right.data;
    if (left.shape->kind == BW_KIND_STRUCT)
        return bw_struct_equal(comparer, left.shape->type, left.data, right.data);
    return bw_same_bytes(bw_scalar_bytes(left), bw_scalar_bytes(right));
}

bool bw_items_equal(bw_comparer *comparer, const bw_shape *shape, bw_items left, bw_items right) {
    if (left.count != right.count)
        return false;
    if (left.count == 0 || bw_same_memory(left.data, right.data, left.count * shape->size))
        return true;
    for (size_t i = 0; i < left.count; i++) {
        if (!value_equal(comparer, bw_resolve(shape, bw_item_at(shape, left, i)),
                         bw_resolve(shape, bw_item_at(shape, right, i))))
            return false;
    }
    return true;
}

uint64_t bw_field_hash(const bw_field *field, void *owner) {
    const bw_shape *shape = field->shape;
    uint32_t word = 0;
    if (field->repeat != BW_SINGLE || shape->size != sizeof word || !bw_is_scalar(shape))
        return bw_items_hash(shape, bw_member_items(field, owner));
    memcpy(&word, bw_member(field, owner), sizeof word);
    return word;
}

static uint64_t hash_struct(uint64_t hash, const bw_type *type, void *owner) {
    for (const bw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->role == BW_ROLE_DATA && bw_member_present(field, owner))
            hash = bw_hash_word(hash, bw_field_hash(field, owner));
    }
    return hash;
}

uint64_t bw_items_hash(const bw_shape *shape, bw_items items) {
    if (bw_is_scalar(shape) && !bw_is_sized(shape))
        return bw_hash_bytes(0, (bw_str){items.data, items.count * shape->size});
    uint64_t hash = items.count;
    for (size_t i = 0; i < items.count; i++) {
        const bw_value value = bw_resolve(shape, bw_item_at(shape, items, i));
        if (bw_holds_struct(value))
            hash = hash_struct(hash, value.shape->type, value.data);
        else if (value.data)
            hash = bw_hash_bytes(hash, bw_scalar_bytes(value));
    }
    return hash;
}
