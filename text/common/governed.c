/* Notes the values that the writer may correct, and finds one that it did. */
#include "governed.h"

#include "print/number.h"
#include "reflect/map.h"
#include "reflect/selection.h"

#include <bytewright/show.h>

bool bw_is_governed(const bw_format *format, const bw_type *type, const bw_field *field) {
    for (size_t i = 0; i < format->governed_count; i++)
        if (format->governed[i].type == type && strcmp(format->governed[i].id, field->id) == 0)
            return true;
    return false;
}

static bw_status find_fields(bw_governed_values *notes, bw_error *error) {
    const bw_format *format = notes->format;
    if (notes->fields || format->governed_count == 0)
        return BW_OK;
    notes->fields = bw_arena_items(&notes->scratch, format->governed_count, sizeof(bw_field *));
    for (size_t i = 0; notes->fields && i < format->governed_count; i++)
        if (!format->governed[i].by_formula)
            notes->fields[i] = bw_field_by_id(format->governed[i].type, format->governed[i].id);
    return notes->fields ? BW_OK : bw_out_of_memory(error);
}

static size_t group_of(const bw_governed_values *notes, const bw_field *field) {
    for (size_t i = 0; i < notes->format->governed_count; i++)
        if (notes->fields[i] == field)
            return i % BW_SEAL_GROUPS;
    return BW_NONE;
}

bw_status bw_governed_note(bw_governed_values *notes, const bw_field *field, bw_value member,
                           size_t line, size_t column, bw_error *error) {
    BW_PASS(find_fields(notes, error));
    const size_t group = group_of(notes, field);
    if (group == BW_NONE)
        return BW_OK;
    bw_governed_value *entry =
        bw_list_insert(&notes->values, notes->values.count, sizeof *entry, &notes->scratch);
    if (!entry)
        return bw_out_of_memory(error);
    *entry = (bw_governed_value){.member = member, .group = group, .line = line, .column = column};
    if (bw_is_sized(member.shape))
        entry->given_text = bw_scalar_bytes(member);
    else
        entry->given = bw_whole_of(member);
    return BW_OK;
}

static uint64_t hash_value(uint64_t hash, bw_value member) {
    if (!bw_is_sized(member.shape))
        return bw_hash_word(hash, bw_integer_get(member.shape, member.data));
    const bw_str text = bw_scalar_bytes(member);
    for (size_t i = 0; i < text.size; i++)
        hash = bw_hash_word(hash, (uint8_t)text.data[i]);
    return hash;
}

typedef struct collector {
    bw_governed_values *notes;
    bw_arena *arena;
    bw_error *error;
    bw_selections selections;
    uint64_t hashes[BW_SEAL_GROUPS];
} collector;

static bool may_lead_to_governed(const void *notes, const bw_field *field) {
    return bw_is_data(field) && (!bw_is_scalar(field->shape) || group_of(notes, field) != BW_NONE);
}

static bw_status collect_struct(collector *self, bw_value owner, unsigned depth);

static bw_status collect_items(collector *self, const bw_field *field, bw_items items,
                               unsigned depth) {
    const size_t group = bw_is_scalar(field->shape) ? group_of(self->notes, field) : BW_NONE;
    for (size_t i = 0; i < items.count; i++) {
        const bw_value value = bw_item_value(field->shape, items, i);
        bw_status status = BW_OK;
        if (group != BW_NONE) {
            self->hashes[group] = hash_value(self->hashes[group], value);
            if (!self->notes->seal_only)
                status = bw_governed_note(self->notes, field, value, 0, 0, self->error);
        } else if (bw_holds_struct(value)) {
            status = collect_struct(self, value, depth + 1);
        }
        if (status != BW_OK) {
            const bw_path step = bw_path_to(NULL, field, i);
            return bw_path_blame(&step, status, self->error);
        }
    }
    return BW_OK;
}

static bw_status collect_struct(collector *self, bw_value owner, unsigned depth) {
    const bw_selection *chosen = bw_selection_of(&self->selections, owner.shape->type);
    if (!chosen || depth > BW_DEEPEST_WALK)
        return chosen ? bw_too_deep(self->error) : bw_out_of_memory(self->error);
    for (size_t i = 0; i < chosen->count; i++) {
        const bw_field *field = chosen->fields[i];
        bw_items items;
        const bw_status status = bw_field_held(field, owner.data, &items, self->arena, self->error);
        if (status != BW_ABSENT)
            BW_PASS(status == BW_OK ? collect_items(self, field, items, depth) : status);
    }
    return BW_OK;
}

bw_status bw_governed_collect(bw_governed_values *notes, bw_tree tree, bw_error *error) {
    const size_t count = notes->format->governed_count;
    if (count == 0)
        return BW_OK;
    BW_PASS(find_fields(notes, error));
    const bw_shape root = bw_type_shape(notes->format->root);
    collector self = {notes, tree.arena, error,
                      .selections = {.wants = may_lead_to_governed, .user = notes}};
    const bw_status status = collect_struct(&self, (bw_value){&root, tree.root}, 1);
    bw_arena_free(&self.selections.memory);
    BW_PASS(status);
    for (size_t i = 0; i < BW_SEAL_DIGITS * (count < BW_SEAL_GROUPS ? count : BW_SEAL_GROUPS); i++)
        notes->seal.text[i] =
            BW_HEX_DIGITS[self.hashes[i / BW_SEAL_DIGITS] >> (4 * (i % BW_SEAL_DIGITS)) & 15];
    return BW_OK;
}

/* The walk puts the path in front. */
static bw_status describe(void *user, const bw_match *at, bw_error *error) {
    const bw_governed_value *value = user;
    if (at->repeated || at->items.data != value->member.data || !bw_is_scalar(at->shape))
        return BW_OK;
    if (bw_is_sized(at->shape))
        return bw_error_set(error, BW_ERROR_UNWRITABLE,
                            "`%s` would not be kept, as this follows from other data; change that "
                            "data, or make this `%s`",
                            bw_excerpt_of(value->given_text).text,
                            bw_excerpt_of(bw_scalar_bytes(value->member)).text);
    char needed[BW_NUMBER_SIZE + 1];
    *bw_format_number(needed, at->shape, at->items.data) = '\0';
    return bw_error_set(error, BW_ERROR_UNWRITABLE,
                        "%s%llu would not be kept, as this follows from other data; change that "
                        "data, or make this %s",
                        value->given.negative ? "-" : "",
                        (unsigned long long)value->given.magnitude, needed);
}

static bool is_as_given(const bw_governed_value *value) {
    if (bw_is_sized(value->member.shape))
        return bw_same_bytes(value->given_text, bw_scalar_bytes(value->member));
    const bw_whole now = bw_whole_of(value->member);
    return now.negative == value->given.negative && now.magnitude == value->given.magnitude;
}

const bw_governed_value *bw_governed_check(const bw_governed_values *notes, bw_tree tree,
                                           const char *seal, bw_error *error) {
    const bool fits = *seal && strlen(seal) == strlen(notes->seal.text);
    for (size_t i = 0; i < notes->values.count; i++) {
        bw_governed_value *value = (bw_governed_value *)notes->values.items + i;
        const size_t at = value->group * BW_SEAL_DIGITS;
        if (is_as_given(value) ||
            (fits && memcmp(seal + at, notes->seal.text + at, BW_SEAL_DIGITS) == 0))
            continue;
        if (bw_walk(notes->format->root, tree, BW_SCOPE_DATA, describe, value, error) != BW_OK)
            return value;
    }
    return NULL;
}
