/* Notes the values that the writer may correct, and finds one that it did. */
#include "governed.h"

#include "print/number.h"
#include "reflect/map.h"

#include <bytewright/show.h>

static bw_status find_fields(bw_governed_values *notes, bw_error *error) {
    const bw_format *format = notes->format;
    if (notes->fields || format->governed_count == 0)
        return BW_OK;
    notes->fields = bw_arena_items(&notes->scratch, format->governed_count, sizeof(bw_field *));
    for (size_t i = 0; notes->fields && i < format->governed_count; i++)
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

static bw_status note_match(void *user, const bw_match *at, bw_error *error) {
    bw_governed_values *notes = user;
    if (at->repeated && bw_is_scalar(at->shape))
        return group_of(notes, at->field) == BW_NONE ? BW_ABSENT : BW_OK;
    if (at->repeated || !bw_is_scalar(at->shape))
        return BW_OK;
    return bw_governed_note(notes, at->field, (bw_value){at->shape, at->items.data}, 0, 0, error);
}

static uint64_t hash_value(uint64_t hash, bw_value member) {
    if (!bw_is_sized(member.shape))
        return bw_hash_word(hash, bw_integer_get(member.shape, member.data));
    const bw_str text = bw_scalar_bytes(member);
    for (size_t i = 0; i < text.size; i++)
        hash = bw_hash_word(hash, (uint8_t)text.data[i]);
    return hash;
}

bw_status bw_governed_collect(bw_governed_values *notes, bw_tree tree, bw_error *error) {
    const size_t count = notes->format->governed_count;
    if (count == 0)
        return BW_OK;
    BW_PASS(find_fields(notes, error));
    BW_PASS(bw_walk(notes->format->root, tree, BW_SCOPE_DATA, note_match, notes, error));
    const bw_governed_value *values = notes->values.items;
    uint64_t hashes[BW_SEAL_GROUPS] = {0};
    for (size_t i = 0; i < notes->values.count; i++)
        hashes[values[i].group] = hash_value(hashes[values[i].group], values[i].member);
    for (size_t i = 0; i < BW_SEAL_DIGITS * (count < BW_SEAL_GROUPS ? count : BW_SEAL_GROUPS); i++)
        notes->seal.text[i] =
            BW_HEX_DIGITS[hashes[i / BW_SEAL_DIGITS] >> (4 * (i % BW_SEAL_DIGITS)) & 15];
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
