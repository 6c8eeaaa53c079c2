/* What the parts of the text library ask about a tree, beyond reflection. */
#include "tree.h"

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

bw_str bw_trimmed(bw_str text) {
    while (text.size > 0 && is_blank(text.data[0]))
        text = (bw_str){text.data + 1, text.size - 1};
    while (text.size > 0 && is_blank(text.data[text.size - 1]))
        text.size--;
    return text;
}

const bw_field *bw_tail_owner(const bw_type *type, const bw_field *hint) {
    if (hint->hint != BW_HINT_TAIL || hint->repeat != BW_SINGLE)
        return NULL;
    while (hint > type->fields && hint->role == BW_ROLE_HINT)
        hint--;
    return bw_is_data(hint) && bw_is_sized(hint->shape) ? hint : NULL;
}

bw_value bw_record_name(bw_value resolved, const bw_field **field) {
    const bw_type *type = bw_holds_struct(resolved) ? resolved.shape->type : NULL;
    for (size_t i = 0; type && i < type->field_count; i++) {
        *field = &type->fields[i];
        if (!bw_is_data(*field) || (*field)->repeat != BW_SINGLE ||
            !bw_member_present(*field, resolved.data))
            continue;
        bw_value value = bw_resolve((*field)->shape, bw_member(*field, resolved.data));
        if (bw_holds_struct(value))
            value = bw_record_name(value, field);
        if (value.data && value.shape->kind == BW_KIND_STRING)
            return value;
    }
    return (bw_value){NULL, NULL};
}

bw_status bw_sink_finish(bw_sink *sink, bw_status so_far, bw_error *error) {
    const bw_status closed = bw_sink_close(sink, so_far == BW_OK ? error : NULL);
    return so_far == BW_OK ? closed : so_far;
}
