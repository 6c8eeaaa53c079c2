/* Reaching the members of generated structs through their descriptors. */
#ifndef BYTEWRIGHT_TEXT_TREE_MEMBER_H
#define BYTEWRIGHT_TEXT_TREE_MEMBER_H

#include "../cache.h"

#include <bytewright/descriptor.h>
#include <bytewright/internal/members.h>

#include <string.h>

/* An index that names nothing. */
#define BW_NONE SIZE_MAX

/* Returns from the caller unless a call gives BW_OK. */
#define BW_PASS(call)                                                                              \
    do {                                                                                           \
        const bw_status passed = (call);                                                           \
        if (passed != BW_OK)                                                                       \
            return passed;                                                                         \
    } while (0)

/* Zeroed room for `count` items, which is not NULL for a count of 0. */
static inline void *bw_arena_items(bw_arena *arena, size_t count, size_t size) {
    return size && count > (SIZE_MAX - 1) / size ? NULL : bw_arena_alloc(arena, count * size + 1);
}

static inline bool bw_is_scalar(const bw_shape *shape) {
    return shape->kind < BW_KIND_STRUCT;
}

static inline bool bw_is_integer(const bw_shape *shape) {
    return shape->kind == BW_KIND_UNSIGNED || shape->kind == BW_KIND_SIGNED;
}

static inline bool bw_is_sized(const bw_shape *shape) {
    return shape->kind == BW_KIND_STRING || shape->kind == BW_KIND_BYTES;
}

static inline bool bw_holds_struct(bw_value resolved) {
    return resolved.data && resolved.shape->kind == BW_KIND_STRUCT;
}

/* The functions on fields are for members, and not for instances that are read on demand. */

static inline void *bw_member(const bw_field *field, void *owner) {
    return (char *)owner + field->offset;
}

static inline size_t bw_member_size(const bw_field *field) {
    if (field->hint == BW_HINT_GAPS)
        return sizeof(bw_area);
    if (field->repeat == BW_LIST)
        return sizeof(bw_list);
    return field->shape->size * (field->repeat == BW_ARRAY ? field->count : 1);
}

static inline bool bw_member_present(const bw_field *field, const void *owner) {
    return !(field->flags & BW_FIELD_OPTIONAL) || ((const bool *)owner)[field->presence];
}

static inline void bw_member_set_present(const bw_field *field, void *owner, bool present) {
    if (field->flags & BW_FIELD_OPTIONAL)
        ((bool *)owner)[field->presence] = present;
}

static inline bw_items bw_member_items(const bw_field *field, void *owner) {
    void *member = bw_member(field, owner);
    if (field->repeat == BW_LIST)
        return (bw_items){((bw_list *)member)->items, ((bw_list *)member)->count};
    return (bw_items){member, field->repeat == BW_ARRAY ? field->count : 1};
}

static inline void *bw_item_at(const bw_shape *shape, bw_items items, size_t index) {
    return (char *)items.data + index * shape->size;
}

/* Gives a member its `-bw-default`, which it must have. */
void bw_member_default(const bw_field *field, void *owner);

/* The bytes that make a scalar what it is, so that NaNs and the two zeros compare as stored. */
static inline bw_str bw_scalar_bytes(bw_value value) {
    if (value.shape->kind == BW_KIND_STRING)
        return *(const bw_str *)value.data;
    if (value.shape->kind != BW_KIND_BYTES)
        return (bw_str){value.data, value.shape->size};
    const bw_bytes *bytes = value.data;
    return (bw_str){(const char *)bytes->data, bytes->size};
}

/* Room for a copy of any scalar member. */
typedef union bw_scalar_room {
    uint64_t integer;
    double real;
    bw_str string;
    bw_bytes bytes;
    bw_opaque opaque;
} bw_scalar_room;

/* An integer of either sign. Zero is never negative. */
typedef struct bw_whole {
    bool negative;
    uint64_t magnitude;
} bw_whole;

/* An integer or bool. */
bw_whole bw_whole_of(bw_value value);

/* Any number. */
double bw_real_of(bw_value value);

/* Stores in a float or double. False, and no change, if a finite value is too large for it. */
bool bw_real_store(bw_value target, double value);

/* Most values are of a few sizes, at which the compiler compares without a call. */
static inline bool bw_same_memory(const void *first, const void *second, size_t size) {
    switch (size) {
    case 1: return memcmp(first, second, 1) == 0;
    case 2: return memcmp(first, second, 2) == 0;
    case 4: return memcmp(first, second, 4) == 0;
    case 8: return memcmp(first, second, 8) == 0;
    default: return memcmp(first, second, size) == 0;
    }
}

static inline bool bw_same_bytes(bw_str first, bw_str second) {
    if (first.size != second.size || first.size == 0 || !first.data || !second.data)
        return first.size == second.size && (first.size == 0 || first.data == second.data);
    return bw_same_memory(first.data, second.data, first.size);
}

/* Without spaces and tabs at either end. */
bw_str bw_trimmed(bw_str text);

/* Whether a shape is a scalar, or a struct whose members all are. */
bool bw_is_flat(const bw_shape *shape);

/* The field with this id, or NULL. */
const bw_field *bw_field_by_id(const bw_type *type, const char *id);

/* The single value whose room a hint fills, or NULL if the hint is not such a tail. */
const bw_field *bw_tail_owner(const bw_type *type, const bw_field *hint);

/* The first string among a value's data, which is what people know a record by; or NULL data. */
bw_value bw_record_name(bw_value resolved, const bw_field **field);

/* Makes a member that is still zeroed hold a struct or, for a switch, the case with this tag.
 * Gives the value to fill in, with NULL data when there is no memory. */
bw_value bw_member_open(const bw_shape *shape, void *member, uint32_t tag, bw_arena *arena);

#endif
