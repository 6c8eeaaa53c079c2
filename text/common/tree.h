/* What the parts of the text library ask about a tree, beyond reflection. */
#ifndef BYTEWRIGHT_TEXT_COMMON_TREE_H
#define BYTEWRIGHT_TEXT_COMMON_TREE_H

#include "workspace.h"

#include <bytewright/internal/members.h>

static inline size_t bw_member_size(const bw_field *field) {
    if (field->hint == BW_HINT_GAPS)
        return sizeof(bw_area);
    if (field->repeat == BW_LIST)
        return sizeof(bw_list);
    return field->shape->size * (field->repeat == BW_ARRAY ? field->count : 1);
}

/* Room for a copy of any scalar member. */
typedef union bw_scalar_room {
    uint64_t integer;
    double real;
    bw_str string;
    bw_bytes bytes;
    bw_opaque opaque;
} bw_scalar_room;

/* Without spaces and tabs at either end. */
bw_str bw_trimmed(bw_str text);

/* The single value whose room a hint fills, or NULL if the hint is not such a tail. */
const bw_field *bw_tail_owner(const bw_type *type, const bw_field *hint);

/* The first string among a value's data, which is what people know a record by; or NULL data. */
bw_value bw_record_name(bw_value resolved, const bw_field **field);

/* Closes a sink, and gives the earlier of two failures: that of the walk, or its own. */
bw_status bw_sink_finish(bw_sink *sink, bw_status so_far, bw_error *error);

#endif
