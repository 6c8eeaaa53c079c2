/* The items of one list, indexed by their `-bw-key`. */
#include "map.h"

static bw_status read_key(const bw_records *records, size_t index, bw_value *key, bw_arena *arena,
                          bw_error *error) {
    const bw_value record = bw_resolve(records->field->shape, bw_record_at(records, index));
    const bw_field *field =
        bw_holds_struct(record) ? bw_field_by_id(record.shape->type, records->field->key) : NULL;
    if (!field || field->repeat != BW_SINGLE)
        return BW_OK;
    bw_items items;
    const bw_status status = bw_field_get(field, record.data, &items, arena, error);
    if (status != BW_OK)
        return status == BW_ABSENT ? BW_OK : status;
    const bw_value value = bw_resolve(field->shape, items.data);
    if (value.data && bw_is_scalar(value.shape))
        *key = value;
    return BW_OK;
}

static void group_by_key(bw_records *records) {
    size_t start = 0;
    for (size_t i = 0; i < records->items.count; i++) {
        bw_record_key *key = &records->keys[i];
        key->start = start;
        start += key->count;
        records->by_key[records->keys[key->first].start + key->rank] = i;
    }
}

bw_status bw_records_index(bw_records *records, const bw_field *field, bw_items items,
                           bw_arena *arena, bw_arena *scratch, bw_error *error) {
    *records = (bw_records){.field = field, .items = items};
    if (!field->key)
        return BW_OK;
    records->keys = bw_arena_items(scratch, items.count, sizeof *records->keys);
    records->by_key = bw_arena_items(scratch, items.count, sizeof *records->by_key);
    if (!records->keys || !records->by_key ||
        !bw_map_reserve(&records->firsts, items.count, scratch))
        return bw_out_of_memory(error);
    for (size_t i = 0; i < items.count; i++) {
        bw_record_key *key = &records->keys[i];
        BW_PASS(read_key(records, i, &key->value, arena, error));
        key->first = i;
        if (key->value.data) {
            size_t *first = bw_map_put(&records->firsts, bw_scalar_bytes(key->value), scratch);
            if (!first)
                return bw_out_of_memory(error);
            if (*first == BW_NONE)
                *first = i;
            key->first = *first;
        }
        key->rank = records->keys[key->first].count++;
        records->repeats |= key->rank > 0;
        records->keyless |= !key->value.data;
    }
    group_by_key(records);
    return BW_OK;
}

size_t bw_records_find(const bw_records *records, bw_str key, size_t rank) {
    const size_t first = bw_map_get(&records->firsts, key);
    if (first == BW_NONE || rank >= records->keys[first].count)
        return BW_NONE;
    return records->by_key[records->keys[first].start + rank];
}

bw_path bw_record_path(const bw_records *records, size_t index, const bw_path *parent) {
    const bw_record_key *key = records->keys ? &records->keys[index] : NULL;
    const bool unique = key && key->value.data && records->keys[key->first].count == 1;
    return (bw_path){parent, records->field, index, unique ? &key->value : NULL};
}
