/* One value moved to another shape, and whether leaving one out loses anything. */
#include "recast.h"

#include "../common/lookup.h"
#include "../scalar/charset.h"
#include "../scalar/scalar.h"

#include <float.h>
#include <math.h>
#include <string.h>

static bool is_blank(const bw_shape *shape, void *member, void *usual);

static bool field_is_blank(const bw_field *field, void *owner, void *usual_owner) {
    const bw_items items = bw_member_items(field, owner);
    if (field->repeat == BW_LIST)
        return items.count == 0;
    for (size_t i = 0; i < items.count; i++) {
        void *usual = usual_owner ? bw_item_at(field->shape, bw_member_items(field, usual_owner), i)
                                  : (void *)field->fallback;
        if (!is_blank(field->shape, bw_item_at(field->shape, items, i), usual))
            return false;
    }
    return true;
}

static bool is_blank(const bw_shape *shape, void *member, void *usual) {
    const bw_value value = bw_resolve(shape, member);
    bw_value reference = bw_resolve(shape, usual);
    if (reference.shape != value.shape)
        reference.data = NULL;
    if (!value.data)
        return true;
    if (value.shape->kind != BW_KIND_STRUCT) {
        if (reference.data && !bw_all_zero(bw_scalar_bytes(reference)))
            return bw_same_bytes(bw_scalar_bytes(value), bw_scalar_bytes(reference));
        return bw_all_zero(bw_scalar_bytes(value));
    }
    const bw_type *type = value.shape->type;
    BW_EACH_FIELD(field, type) {
        if (field->role == BW_ROLE_DATA && bw_member_present(field, value.data) &&
            !field_is_blank(field, value.data, reference.data))
            return false;
    }
    return true;
}

bool bw_item_is_blank(const bw_field *field, void *item) {
    return is_blank(field->shape, item, (void *)field->fallback);
}

/* Stores the nearest integer in range, and returns whether it is the same. */
static bool store_whole(bw_value to, bw_whole value) {
    const uint64_t limit = bw_integer_limit(to.shape, value.negative);
    const uint64_t magnitude = value.magnitude < limit ? value.magnitude : limit;
    bw_integer_set(to.shape, to.data, value.negative ? 0 - magnitude : magnitude);
    return magnitude == value.magnitude;
}

static bw_whole nearest_whole(double value) {
    const double magnitude = isnan(value) ? 0 : round(fabs(value));
    return (bw_whole){value < 0 && magnitude > 0,
                      magnitude < 0x1p64 ? (uint64_t)magnitude : UINT64_MAX};
}

static bool convert_to_float(bw_value from, bw_value to) {
    const double value = bw_real_of(from);
    if (!bw_real_store(to, value))
        bw_real_store(to, copysign(FLT_MAX, value));
    if (from.shape->kind == BW_KIND_FLOAT)
        return bw_real_of(to) == value || isnan(value);
    return nearest_whole(bw_real_of(to)).magnitude == bw_whole_of(from).magnitude;
}

/* A label keeps its meaning where the other layout gives it another number. */
static const bw_label *same_label(bw_text *text, bw_value from, const bw_shape *to) {
    if (!from.shape->enumeration || !to->enumeration || from.shape->flags || to->flags)
        return NULL;
    const bw_label *label =
        bw_enum_find(from.shape->enumeration, bw_integer_get(from.shape, from.data));
    const bw_label *twin = label ? bw_enum_find(to->enumeration, label->value) : NULL;
    if (!label || (twin && strcmp(twin->id, label->id) == 0))
        return twin;
    return bw_label_find(text, to->enumeration, bw_str_from(label->id));
}

static bool convert_number(bw_text *text, bw_value from, bw_value to) {
    if (to.shape->kind == BW_KIND_FLOAT)
        return convert_to_float(from, to);
    if (from.shape->kind == BW_KIND_FLOAT)
        return store_whole(to, nearest_whole(bw_real_of(from))) &&
               bw_real_of(to) == bw_real_of(from);
    const bw_label *label = same_label(text, from, to.shape);
    if (label)
        bw_integer_set(to.shape, to.data, label->value);
    return label || store_whole(to, bw_whole_of(from));
}

static bw_status convert_sized(bw_text *text, bw_value from, bw_value to, bool *exact,
                               bw_arena *arena, bw_error *error) {
    bw_str bytes = bw_scalar_bytes(from);
    if (to.shape->kind == BW_KIND_STRING) {
        *(bw_str *)to.data = bytes;
        if (from.shape->kind != BW_KIND_STRING || !strcmp(from.shape->encoding, to.shape->encoding))
            return BW_OK;
        bw_str utf8;
        const bw_status status = bw_charset_decode(text, from.shape->encoding, bytes, &utf8, error);
        if (status == BW_ABSENT)
            return bw_error_set(error, BW_ERROR_UNWRITABLE,
                                "this is not %s text, so it has no %s form", from.shape->encoding,
                                to.shape->encoding);
        BW_PASS(status);
        utf8.data = bw_arena_copy(arena, utf8.data, utf8.size);
        return utf8.data ? bw_scalar_set_string(text, to, utf8, arena, error)
                         : bw_out_of_memory(error);
    }
    const size_t room = to.shape->fixed_size;
    if (room && bytes.size > room) {
        *exact = bw_all_zero((bw_str){bytes.data + room, bytes.size - room});
        bytes.size = room;
    } else if (bytes.size < room) {
        char *padded = bw_arena_alloc(arena, room);
        if (!padded)
            return bw_out_of_memory(error);
        if (bytes.size > 0)
            memcpy(padded, bytes.data, bytes.size);
        bytes = (bw_str){padded, room};
    }
    *(bw_bytes *)to.data = bw_bytes_from(bytes.data, bytes.size);
    return BW_OK;
}

bw_status bw_scalar_convert(bw_text *text, bw_value from, bw_value to, bool *exact, bw_arena *arena,
                            bw_error *error) {
    *exact = true;
    if (!bw_is_scalar(from.shape) || !bw_is_scalar(to.shape) ||
        bw_is_sized(from.shape) != bw_is_sized(to.shape))
        return bw_error_set(error, BW_ERROR_UNWRITABLE,
                            "the new format has another kind of value here");
    if (bw_is_sized(to.shape))
        return convert_sized(text, from, to, exact, arena, error);
    if (from.shape->kind == BW_KIND_FLOAT && to.shape->kind == BW_KIND_FLOAT &&
        from.shape->size == to.shape->size)
        memcpy(to.data, from.data, to.shape->size);
    else
        *exact = convert_number(text, from, to);
    return BW_OK;
}
