/* Equality and hashing of values. */
#include "equal.h"

#include "map.h"
#include "selection.h"

#include <bytewright/internal/endian.h>
#include <bytewright/internal/members.h>

/* A field of one of the two structs, and its values if it is held. */
typedef struct operand {
    const bw_field *field;
    bool held;
    bw_items items;
} operand;

static inline operand operand_of(bw_comparer *comparer, const bw_field *field, void *owner,
                                 bw_arena *arena) {
    operand result = {field, bw_member_present(field, owner), bw_member_items(field, owner)};
    if (arena && (field->role == BW_ROLE_HINT || field->get)) {
        const bw_status status =
            comparer->status == BW_OK
                ? bw_field_held(field, owner, &result.items, arena, comparer->error)
                : BW_ABSENT;
        result.held = status == BW_OK;
        if (status != BW_OK && status != BW_ABSENT)
            comparer->status = status;
    }
    return result;
}

bool bw_holds_value(bw_comparer *comparer, const bw_field *field, void *owner, bw_arena *arena) {
    return operand_of(comparer, field, owner, arena).held;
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

/* Every save compares two whole trees, so the structs in a list have a shortcut: a mask of the
 * memory that holds numbers, and a selection of the other fields. */
enum { WORTH_A_SHORTCUT = 3 };

static bool holds_only_numbers(const bw_field *field) {
    if (field->get || field->repeat == BW_LIST || field->hint != BW_HINT_NONE)
        return false;
    if (field->shape->kind != BW_KIND_STRUCT || field->shape->indirect)
        return bw_is_numeric(field->shape);
    BW_EACH_FIELD(part, field->shape->type)
        if (!holds_only_numbers(part))
            return false;
    return true;
}

/* Padding stays out of the mask, as a reader leaves it as it finds it. */
static void mask_numbers(const bw_field *field, uint8_t *owner) {
    const size_t size = field->shape->size, count = field->repeat == BW_ARRAY ? field->count : 1;
    uint8_t *first = owner + field->offset;
    if (field->flags & BW_FIELD_OPTIONAL)
        owner[field->presence] = UINT8_MAX;
    if (field->shape->kind != BW_KIND_STRUCT) {
        memset(first, UINT8_MAX, count * size);
    } else if (count > 0) {
        BW_EACH_FIELD(part, field->shape->type)
            mask_numbers(part, first);
        for (size_t i = 1; i < count; i++)
            memcpy(first + i * size, first, size);
    }
}

static bool is_unmasked(const void *comparer, const bw_field *field) {
    return bw_in_scope(field, ((const bw_comparer *)comparer)->scope) && !holds_only_numbers(field);
}

static void make_mask(const bw_comparer *comparer, bw_selection *way) {
    way->note = bw_arena_items(&comparer->shortcuts->memory, 1, way->type->size);
    BW_EACH_FIELD(field, way->type)
        if (way->note && bw_in_scope(field, comparer->scope) && holds_only_numbers(field))
            mask_numbers(field, way->note);
}

/* Its note is the mask. NULL outside a list, or without memory. */
static inline const bw_selection *shortcut_for(const bw_comparer *comparer, const bw_type *type) {
    bw_selection *way = comparer->shortcuts ? bw_selection_of(comparer->shortcuts, type) : NULL;
    if (way && !way->note)
        make_mask(comparer, way);
    return way && way->note ? way : NULL;
}

static inline bool same_under_mask(const uint8_t *mask, const uint8_t *left, const uint8_t *right,
                                   size_t size) {
    enum { LANES = 16 }; /* a loop of this many is one vector operation to the compiler */
    uint8_t lanes[LANES] = {0};
    size_t at = 0;
    for (; at + LANES <= size; at += LANES)
        for (size_t i = 0; i < LANES; i++)
            lanes[i] |= (left[at + i] ^ right[at + i]) & mask[at + i];
    uint64_t differences = bw_load_u8le(lanes) | bw_load_u8le(lanes + 8);
    for (; at + 4 <= size; at += 4)
        differences |=
            (bw_load_u4le(left + at) ^ bw_load_u4le(right + at)) & bw_load_u4le(mask + at);
    for (; at < size; at++)
        differences |= (uint64_t)((left[at] ^ right[at]) & mask[at]);
    return differences == 0;
}

static bool differs_in(const bw_comparer *comparer, const bw_field *field) {
    if (comparer->place)
        bw_error_in_field(comparer->place, field->id);
    return false;
}

static bool items_equal(bw_comparer *comparer, const bw_shape *left_shape, bw_items left,
                        const bw_shape *right_shape, bw_items right, bool repeated);

/* As bw_field_equal, with the usual members first. */
static inline bool members_equal(bw_comparer *comparer, const bw_field *field, void *left,
                                 void *right) {
    const bw_shape *shape = field->shape;
    const bool present = bw_member_present(field, left);
    if (field->get || field->role == BW_ROLE_HINT || present != bw_member_present(field, right))
        return bw_field_equal(comparer, field, left, right);
    if (!present)
        return true;
    const bw_items first = bw_member_items(field, left), second = bw_member_items(field, right);
    if (field->repeat != BW_SINGLE)
        return items_equal(comparer, shape, first, shape, second, true);
    if (bw_is_sized(shape) && bw_same_bytes(bw_scalar_bytes((bw_value){shape, first.data}),
                                            bw_scalar_bytes((bw_value){shape, second.data})))
        return true;
    return bw_values_equal(comparer, bw_resolve(shape, first.data), bw_resolve(shape, second.data));
}

/* For two structs of one type. `way` may be NULL. */
static inline bool fields_equal(bw_comparer *comparer, const bw_type *type, const bw_selection *way,
                                void *left, void *right) {
    if (way && same_under_mask(way->note, left, right, type->size)) {
        for (size_t i = 0; i < way->count; i++)
            if (!members_equal(comparer, way->fields[i], left, right))
                return differs_in(comparer, way->fields[i]);
        return true;
    }
    if (memcmp(left, right, type->size) == 0)
        return true;
    BW_EACH_FIELD(field, type) {
        if ((comparer->instances && bw_is_instance(field)) ||
            (bw_in_scope(field, comparer->scope) && !bw_field_equal(comparer, field, left, right)))
            return differs_in(comparer, field);
    }
    return true;
}

/* How many items are equal before the first that is not. The lists are equally long. */
static size_t count_equal(bw_comparer *comparer, const bw_shape *left_shape, bw_items left,
                          const bw_shape *right_shape, bw_items right) {
    const bool direct = left_shape == right_shape && left_shape->kind == BW_KIND_STRUCT &&
                        !left_shape->indirect && comparer->depth < BW_DEEPEST_WALK;
    const bw_selection *way = direct ? shortcut_for(comparer, left_shape->type) : NULL;
    size_t i = 0;
    comparer->depth += way != NULL;
    while (i < left.count &&
           (way ? fields_equal(comparer, way->type, way, bw_item_at(left_shape, left, i),
                               bw_item_at(right_shape, right, i))
                : bw_values_equal(comparer, bw_item_value(left_shape, left, i),
                                  bw_item_value(right_shape, right, i))))
        i++;
    comparer->depth -= way != NULL;
    return i;
}

static size_t count_by_shortcuts(bw_comparer *comparer, const bw_shape *shape, bw_items left,
                                 bw_items right) {
    bw_selections shortcuts = {.wants = is_unmasked, .user = comparer};
    comparer->shortcuts = &shortcuts;
    const size_t count = count_equal(comparer, shape, left, shape, right);
    comparer->shortcuts = NULL;
    bw_arena_free(&shortcuts.memory);
    return count;
}

static bool items_equal(bw_comparer *comparer, const bw_shape *left_shape, bw_items left,
                        const bw_shape *right_shape, bw_items right, bool repeated) {
    if (left.count != right.count)
        return false;
    if (left.count == 0 || (left_shape == right_shape &&
                            bw_same_memory(left.data, right.data, left.count * left_shape->size)))
        return true;
    const size_t count = !comparer->shortcuts && left.count >= WORTH_A_SHORTCUT &&
                                 left_shape == right_shape && !bw_is_scalar(left_shape) &&
                                 !comparer->instances
                             ? count_by_shortcuts(comparer, left_shape, left, right)
                             : count_equal(comparer, left_shape, left, right_shape, right);
    if (count < left.count && comparer->place && repeated)
        bw_error_in_item(comparer->place, count);
    return count == left.count;
}

bool bw_items_equal(bw_comparer *comparer, const bw_shape *shape, bw_items left, bw_items right) {
    return items_equal(comparer, shape, left, shape, right, true);
}

static inline bool operands_equal(bw_comparer *comparer, operand left, operand right) {
    if (comparer->status != BW_OK || !left.held || !right.held)
        return comparer->status == BW_OK && left.held == right.held;
    if (left.field->hint == BW_HINT_GAPS && right.field->hint == BW_HINT_GAPS &&
        comparer->scope < BW_SCOPE_LAYOUT)
        return same_gap_bytes(left.items, right.items);
    return items_equal(comparer, left.field->shape, left.items, right.field->shape, right.items,
                       left.field->repeat != BW_SINGLE);
}

bool bw_field_equal(bw_comparer *comparer, const bw_field *field, void *left, void *right) {
    const operand first = operand_of(comparer, field, left, comparer->left_arena);
    operand second = operand_of(comparer, field, right, comparer->right_arena);
    if (field->role == BW_ROLE_VIEW && comparer->reads && first.held && !second.held) {
        const bw_status status =
            bw_field_get(field, right, &second.items, comparer->right_arena, comparer->error);
        second.held = status == BW_OK;
        if (status == BW_ERROR_MEMORY || status == BW_ERROR_LIMIT)
            comparer->status = status;
    }
    return operands_equal(comparer, first, second);
}

/* The next field from `*index` on that is in scope and held, if there is one. */
static operand next_operand(bw_comparer *comparer, bw_value owner, size_t *index, bw_arena *arena) {
    operand next = {0};
    while (!next.held && *index < owner.shape->type->field_count) {
        const bw_field *field = &owner.shape->type->fields[(*index)++];
        if (bw_in_scope(field, comparer->scope))
            next = operand_of(comparer, field, owner.data, arena);
    }
    return next;
}

static bool equal_by_name(bw_comparer *comparer, bw_value left, bw_value right) {
    for (size_t left_index = 0, right_index = 0;;) {
        const operand first = next_operand(comparer, left, &left_index, comparer->left_arena);
        const operand second = next_operand(comparer, right, &right_index, comparer->right_arena);
        if (!first.held && !second.held)
            return comparer->status == BW_OK;
        if (!first.held || !second.held || strcmp(first.field->id, second.field->id) != 0 ||
            !operands_equal(comparer, first, second))
            return differs_in(comparer, first.held ? first.field : second.field);
    }
}

static bool structs_equal(bw_comparer *comparer, bw_value left, bw_value right) {
    const bw_type *type = left.shape->type;
    if (comparer->depth > BW_DEEPEST_WALK) {
        comparer->status = bw_too_deep(comparer->error);
        return false;
    }
    if (type != right.shape->type)
        return comparer->by_name && equal_by_name(comparer, left, right);
    return left.data == right.data ||
           fields_equal(comparer, type, shortcut_for(comparer, type), left.data, right.data);
}

static bool scalars_equal(const bw_comparer *comparer, bw_value left, bw_value right) {
    if (left.shape != right.shape &&
        (!comparer->by_name || left.shape->kind != right.shape->kind ||
         (left.shape->encoding && strcmp(left.shape->encoding, right.shape->encoding) != 0)))
        return false;
    const bw_str first = bw_scalar_bytes(left), second = bw_scalar_bytes(right);
    /* Bytes of a fixed size that were never set are written as zeros. */
    if (left.shape->kind == BW_KIND_BYTES && left.shape->fixed_size &&
        (!first.data || !second.data))
        return bw_all_zero(first) && bw_all_zero(second);
    return bw_same_bytes(first, second);
}

bool bw_values_equal(bw_comparer *comparer, bw_value left, bw_value right) {
    if (bw_holds_struct(left) && bw_holds_struct(right)) {
        comparer->depth++;
        const bool equal = structs_equal(comparer, left, right);
        comparer->depth--;
        return equal;
    }
    if (left.data && right.data ? scalars_equal(comparer, left, right) : left.data == right.data)
        return true;
    comparer->differing[0] = left;
    comparer->differing[1] = right;
    return false;
}

bw_status bw_compare_trees(const bw_type *left_type, bw_tree left, const bw_type *right_type,
                           bw_tree right, bw_scope scope, bw_difference *difference,
                           bw_error *error) {
    const bw_shape shapes[2] = {bw_type_shape(left_type), bw_type_shape(right_type)};
    bw_error place = {0};
    bw_comparer comparer = {.scope = scope,
                            .left_arena = left.arena,
                            .right_arena = right.arena,
                            .error = error,
                            .reads = right.arena != NULL,
                            .by_name = left_type != right_type,
                            .place = &place};
    difference->found = !bw_values_equal(&comparer, (bw_value){&shapes[0], left.root},
                                         (bw_value){&shapes[1], right.root});
    memcpy(difference->path.text, place.path, sizeof place.path);
    difference->left = comparer.differing[0];
    difference->right = comparer.differing[1];
    return comparer.status;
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
    BW_EACH_FIELD(field, type) {
        if (bw_is_data(field) && bw_member_present(field, owner))
            hash = bw_hash_word(hash, bw_field_hash(field, owner));
    }
    return hash;
}

uint64_t bw_items_hash(const bw_shape *shape, bw_items items) {
    if (bw_is_scalar(shape) && !bw_is_sized(shape))
        return bw_hash_bytes(0, (bw_str){items.data, items.count * shape->size});
    uint64_t hash = items.count;
    for (size_t i = 0; i < items.count; i++) {
        const bw_value value = bw_item_value(shape, items, i);
        if (bw_holds_struct(value))
            hash = hash_struct(hash, value.shape->type, value.data);
        else if (value.data)
            hash = bw_hash_bytes(hash, bw_scalar_bytes(value));
    }
    return hash;
}
