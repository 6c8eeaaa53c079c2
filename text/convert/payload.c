/* Finds where one format lies inside another, by the names of their fields. */
#include "payload.h"

enum { DEEPEST_PAYLOAD = 4 };

static size_t shared_fields(const bw_type *type, const bw_type *bare) {
    size_t count = 0;
    BW_EACH_FIELD(field, bare)
        count += field->role == BW_ROLE_DATA && bw_field_by_id(type, field->id);
    return count;
}

/* Raises `*most` to the fields that a struct inside `outer` shares, and gives the way to it. */
static const bw_field *search(const bw_type *outer, const bw_type *bare, size_t *most,
                              unsigned depth) {
    const bw_field *best = NULL;
    BW_EACH_FIELD(field, outer) {
        if (field->role != BW_ROLE_DATA || field->repeat != BW_SINGLE ||
            field->shape->kind != BW_KIND_STRUCT)
            continue;
        const size_t shared = shared_fields(field->shape->type, bare);
        if (shared > *most) {
            *most = shared;
            best = field;
        }
        if (depth < DEEPEST_PAYLOAD && search(field->shape->type, bare, most, depth + 1))
            best = field;
    }
    return best;
}

const bw_field *bw_payload_field(const bw_type *outer, const bw_type *bare) {
    const size_t own = shared_fields(outer, bare), half = shared_fields(bare, bare) / 2;
    size_t most = own > half ? own : half;
    return search(outer, bare, &most, 1);
}
