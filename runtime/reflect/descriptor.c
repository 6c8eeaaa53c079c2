/* Reaches values through descriptors. */
#include "../core/integer.h"

#include <bytewright/internal/describe.h>
#include <bytewright/internal/evaluate.h>
#include <bytewright/internal/placement.h>
#include <bytewright/reflect.h>

uint64_t bw_integer_get(const bw_shape *shape, const void *member) {
    return (uint64_t)bw_get_integer(member, shape->size, shape->kind == BW_KIND_SIGNED);
}

void bw_integer_set(const bw_shape *shape, void *member, uint64_t value) {
    bw_set_integer(member, shape->size, shape->kind == BW_KIND_BOOL ? value != 0 : value);
}

/* A binary search without branches, which labels in data would mispredict. */
const bw_label *bw_enum_find(const bw_enum *enumeration, uint64_t value) {
    const bw_label *at = enumeration->labels;
    for (size_t count = enumeration->count; count > 1; count -= count / 2)
        at += (size_t)(at[count / 2 - 1].value < value) * (count / 2);
    return enumeration->count > 0 && at->value == value ? at : NULL;
}

/* Gives the items of an expression's array the layout that `shape` promises. */
static bool flatten(bw_context *c, const bw_shape *shape, bw_array array, bw_items *items) {
    *items = (bw_items){array.items, array.count};
    if (array.form == BW_ARRAY_VALUES)
        return true;
    char *copy = bw_alloc_items(c, array.count, shape->size);
    for (size_t i = 0; copy && i < array.count; i++) {
        if (array.form == BW_ARRAY_STRUCTS)
            ((void **)(void *)copy)[i] = bw_array_struct(array, i);
        else
            bw_integer_set(shape, copy + i * shape->size, (uint64_t)bw_array_integer(array, i));
    }
    items->data = copy;
    return copy != NULL;
}

/* A value takes memory only once it is known to be there. */
static bw_status compute(const bw_field *field, void *owner, bw_items *items, bw_arena *arena,
                         bw_error *error) {
    bw_context c;
    union {
        bw_any any; /* the largest */
        bw_array array;
        double real;
        float single;
    } result;
    memset(&result, 0, sizeof result);
    bw_begin(&c, arena, error);
    if (!field->get(owner, field->role == BW_ROLE_VALUE ? &result : NULL, &c))
        return bw_end(&c, false);
    if (c.absent || field->role != BW_ROLE_VALUE)
        return c.absent ? BW_ABSENT : BW_OK;
    if (field->repeat == BW_LIST)
        return bw_end(&c, flatten(&c, field->shape, result.array, items));
    if (field->shape == &bw_shape_f4)
        result.single = (float)result.real;
    *items = (bw_items){bw_alloc(&c, field->shape->size), 1};
    if (items->data)
        memcpy(items->data, &result, field->shape->size);
    return bw_end(&c, items->data != NULL);
}

/* An area's gaps are listed on first use. */
static bw_status list_gaps(bw_area *area, bw_arena *arena, bw_error *error) {
    bw_list gaps = area->gaps;
    bw_context c;
    bw_begin(&c, arena, error);
    if (area->cover && gaps.count == 0 && !bw_list_gaps(&c, area->cover, &gaps))
        return bw_end(&c, false);
    area->gaps = gaps;
    return BW_OK;
}

bw_status bw_field_get(const bw_field *field, void *owner, bw_items *items, bw_arena *arena,
                       bw_error *error) {
    if (BW_RARELY(field->stands_at)) {
        const size_t offset = field->stands_at(owner);
        *items = (bw_items){offset == BW_NONE ? NULL : (char *)owner + offset, 1};
        return items->data ? BW_OK : BW_ABSENT;
    }
    if (field->get || field->hint == BW_HINT_GAPS) {
        const bw_status status = field->get ? compute(field, owner, items, arena, error)
                                            : list_gaps(bw_member(field, owner), arena, error);
        if (status != BW_OK || field->role == BW_ROLE_VALUE)
            return status;
    }
    if (field->role != BW_ROLE_VIEW && !bw_member_present(field, owner))
        return BW_ABSENT;
    *items = bw_member_items(field, owner);
    return BW_OK;
}

bw_status bw_field_set(const bw_field *field, void *owner, const void *value, bw_arena *arena,
                       bw_error *error) {
    bw_items member;
    if (field->stands_at) {
        if (bw_field_get(field, owner, &member, arena, error) != BW_OK)
            return BW_ABSENT;
        memmove(member.data, value, field->shape->size);
        return BW_OK;
    }
    if (!field->set)
        return bw_error_set(error, BW_ERROR_INVALID,
                            "`%s` is computed from other fields and cannot be set; change those "
                            "instead",
                            field->id);
    if (field->shape->kind == BW_KIND_FLOAT && field->shape->size == sizeof(float))
        return field->set(owner, &(double){*(const float *)value}, arena, error);
    return field->set(owner, value, arena, error);
}

/* An inlined object is named `HOST.FIELD`, and has the descriptor of its host. */
static bool is_held_in(const char *name, const char *host) {
    const size_t length = strlen(host);
    return name && strncmp(name, host, length) == 0 && (!name[length] || name[length] == '.');
}

static bw_value resolve_any(const bw_shape *shape, bw_any *any) {
    static const bw_case plain[] = {
        {BW_ANY_BOOL, &bw_shape_bool, 0},   {BW_ANY_INTEGER, &bw_shape_s8, 0},
        {BW_ANY_UNSIGNED, &bw_shape_u8, 0}, {BW_ANY_REAL, &bw_shape_f8, 0},
        {BW_ANY_TEXT, &bw_shape_text, 0},   {BW_ANY_BYTES, &bw_shape_bytes, 0}};
    for (size_t i = 0; i < sizeof plain / sizeof *plain; i++)
        if (bw_any_is(*any, plain[i].id))
            return (bw_value){plain[i].shape, &any->as};
    for (size_t i = 0; i < shape->case_count; i++)
        if (is_held_in(any->type, shape->cases[i].id))
            return (bw_value){shape->cases[i].shape, any->as.object};
    return (bw_value){&bw_shape_bytes, NULL};
}

bw_value bw_resolve(const bw_shape *shape, void *member) {
    if (member && shape->kind == BW_KIND_ANY)
        return resolve_any(shape, member);
    if (member && shape->kind == BW_KIND_SWITCH) {
        const bw_case *held = bw_case_of(shape, member);
        if (!held)
            return (bw_value){&bw_shape_bytes, NULL};
        member = (char *)member + held->offset;
        shape = held->shape;
    }
    if (member && shape->indirect)
        memcpy(&member, member, sizeof member);
    return (bw_value){shape, member};
}

bw_status bw_rule_test(const bw_rule *rule, void *owner, size_t index, bool *holds, bw_arena *arena,
                       bw_error *error) {
    bw_context c;
    bw_begin(&c, arena, error);
    return bw_end(&c, rule->test(owner, index, &c, holds));
}

bw_status bw_type_text(const bw_type *type, void *owner, bw_str *text, bw_arena *arena,
                       bw_error *error) {
    bw_context c;
    bw_begin(&c, arena, error);
    return type->to_string ? bw_end(&c, type->to_string(owner, text, &c)) : BW_ABSENT;
}
