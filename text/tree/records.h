/* The items of one list, indexed by their `-bw-key`. */
#ifndef BYTEWRIGHT_TEXT_TREE_RECORDS_H
#define BYTEWRIGHT_TEXT_TREE_RECORDS_H

#include "map.h"
#include "trail.h"

typedef struct bw_record_key {
    bw_value value; /* NULL data if the record lacks its key */
    size_t first;   /* the first record with this key */
    size_t rank;    /* how many earlier records have it */
    size_t count;   /* in the first record: how many have it */
    size_t start;   /* in the first record: where they start in `by_key` */
} bw_record_key;

typedef struct bw_records {
    const bw_field *field;
    bw_items items;
    bw_record_key *keys; /* NULL if the list has no key */
    size_t *by_key;
    bw_map firsts;
    bool repeats; /* some records have equal keys */
    bool keyless; /* some records lack their key */
} bw_records;

/* Indexes `items` in `scratch`. A key that is an instance is read into the tree's `arena`. */
bw_status bw_records_index(bw_records *records, const bw_field *field, bw_items items,
                           bw_arena *arena, bw_arena *scratch, bw_error *error);

/* How many records have the key with these bw_scalar_bytes. */
size_t bw_records_count(const bw_records *records, bw_str key);

/* The record with this key and rank, or BW_NONE. */
size_t bw_records_find(const bw_records *records, bw_str key, size_t rank);

static inline void *bw_record_at(const bw_records *records, size_t index) {
    return bw_item_at(records->field->shape, records->items, index);
}

/* Whether every record has a key. */
static inline bool bw_records_keyed(const bw_records *records) {
    return records->keys && !records->keyless;
}

/* Whether a record has a key that no other has. */
static inline bool bw_record_unique(const bw_records *records, size_t index) {
    return records->keys && records->keys[index].value.data &&
           records->keys[records->keys[index].first].count == 1;
}

/* The way to a record, which names it by its key if that is unique. */
bw_trail bw_record_trail(const bw_records *records, size_t index, const bw_trail *parent);

#endif
